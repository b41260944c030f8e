/* The parts of the HTML page. */
#pragma once

#include "agents/findings/finding.h"
#include "lib/base/buf.h"
#include "orchestrator/report/view.h"

/* Appends `markup`, with each %s in it replaced by the next argument, escaped. NULL is "". */
void html_add(struct buf *out, const char *markup, ...) PRINTF_LIKE(2);
/* The CSS class that gives a status its colour. */
const char *html_status_class(enum status status);

extern const char html_style[];

/* A finding's evidence: all but its message. */
void html_evidence(struct buf *out, const cJSON *finding);
/* Accepts NULL. */
void html_sample(struct buf *out, const cJSON *sample);
void html_data(struct buf *out, const cJSON *data);
void html_diff(struct buf *out, const char *diff);
/* The models as an SVG graph, coloured by verdict. Each links to "#<anchor>-<model>". */
void html_graph(struct buf *out, const struct view *view, const char *anchor);
