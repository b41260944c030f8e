/* One renderer for each format. */
#pragma once

#include "lib/base/buf.h"
#include "orchestrator/report/report.h"
#include "orchestrator/report/view.h"

struct rendering {
    struct buf *out;
    const cJSON *result;
    views projects;
    struct report_style style;
};

void render_text(const struct rendering *job);
void render_markdown(const struct rendering *job);
void render_junit(const struct rendering *job);
void render_sarif(const struct rendering *job);
void render_html(const struct rendering *job);

/* Indented, and ending in a line break. */
void render_json_value(struct buf *out, const cJSON *value);
