/* What the numbers did: a project's "data", which docs/reports.md describes. */
#pragma once

#include "orchestrator/report/page.h"
#include "orchestrator/report/pen.h"

#define DATA_TITLE "What the numbers did"

/* The count of rows, or a total that moved. Its texts are for people. */
struct figure {
    const char *name, *before, *after;
    const char *change;   /* "−6.9%"; "" where there is no such share */
    const char *moved_by; /* "line 4, upstream"; may be "" */
    double values[2];     /* 0 for NULL */
};
typedef VEC(struct figure) figures;

/* data_words.c. Each takes an entry of "data". Nothing is escaped, and nothing withheld is named.
 */

/* The rows, then the totals; none unless one of them moved. */
figures data_figures(struct arena *arena, const cJSON *entry);
/* "same rows (12)", or how many rows and keys come and go. */
const char *data_headline(struct arena *arena, const cJSON *entry);
/* Columns, NULLs and the parts of the edit, a line each. Only `with_values` adds the categories. */
strings data_remarks(struct arena *arena, const cJSON *entry, bool with_values);
/* The totals that moved, and the remarks with values. */
strings data_lines(struct arena *arena, const cJSON *entry);

/* Each takes the list, and writes nothing for an empty one. */
void data_write_text(struct pen pen, const cJSON *data);
/* It has no row, category or error, since an engine's error may quote a value. */
void data_write_markdown(struct page *page, const cJSON *data);
