/* Writes text for a terminal. Whatever goes through a pen is escaped. */
#pragma once

#include "lib/base/buf.h"
#include "lib/base/json.h"

enum ink { INK_PLAIN, INK_BOLD, INK_FAINT, INK_RED, INK_GREEN, INK_YELLOW, INK_BLUE, INK_MAGENTA };

struct pen {
    struct buf *out;
    bool colour;
    bool wide;  /* tables keep all their columns, and whole values */
    int indent; /* of every line that it starts */
};

struct pen pen_indented(struct pen pen, int more);

void pen_put(struct pen pen, enum ink ink, const char *format, ...) PRINTF_LIKE(3);
/* Ends the line. */
void pen_end(struct pen pen);
/* pen_put, then pen_end. */
void pen_line(struct pen pen, enum ink ink, const char *format, ...) PRINTF_LIKE(3);
/* One empty line, unless the text is empty or already ends with one. */
void pen_gap(struct pen pen);
/* Text of several lines, going on from where the pen is. */
void pen_block(struct pen pen, enum ink ink, const char *text);
void pen_diff(struct pen pen, const char *diff);
/* {"columns": [name], "rows": [[value]], "marks"?: [text beside each row]} as a table. */
void pen_table(struct pen pen, const cJSON *sample);
