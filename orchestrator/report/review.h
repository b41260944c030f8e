/* The reports of `review`. A project is one of its results when it has a "severity". */
#pragma once

#include "orchestrator/report/pen.h"
#include "orchestrator/report/view.h"

/* What follows the project's heading. */
void review_write_text(struct pen pen, const struct view *view, bool verbose);
/* Adds at most `limit` bytes, and says what it left out. It shows no row of data. */
void review_write_markdown(struct buf *out, const struct view *view, size_t limit);

/* The first line of a result's pull-request comment, by which it is found again. It names the
 * projects, so that separate jobs for separate projects keep a comment each. */
const char *review_comment_marker(struct arena *arena, const cJSON *result);
const char *review_comment(struct arena *arena, const cJSON *result, size_t limit);

/* Text from the project, cut to a length and escaped: as code; as prose with code in backticks. */
const char *markdown_code(struct arena *arena, const char *text);
const char *markdown_prose(struct arena *arena, const char *text);

/* "1 high, 2 low; 3 nodes reached downstream"; not escaped. */
const char *review_words_tally(struct arena *arena, const cJSON *project);
