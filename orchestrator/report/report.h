/* Renders a result object. */
#pragma once

#include "orchestrator/report/result.h"

struct report_style {
    const char *format; /* one of report_formats; NULL is text */
    bool verbose;       /* text: every check of every model, with its notes */
    bool colour;        /* text */
};

/* The values of --format. Ends with NULL. */
extern const char *const report_formats[];

/* NULL for a format that does not exist. */
const char *report_render(struct error *err, struct arena *arena, const cJSON *result,
                          struct report_style style);
/* Renders to stdout, in colour where report_wants_colour allows. */
int report_print(struct error *err, const cJSON *result, const char *format, bool verbose);
/* Writes rendered text to stdout, and fails if it does not all arrive. */
int report_write(struct error *err, const char *text);
/* True for a terminal, unless NO_COLOR is set or TERM is dumb. */
bool report_wants_colour(int descriptor);
