/* Renders a result object. */
#pragma once

#include "orchestrator/report/result.h"

struct report_style {
    const char *format; /* a value of --format */
    bool verbose;       /* text: every check of every model, with its notes */
    bool colour;        /* text */
};

const char *report_render(struct arena *arena, const cJSON *result, struct report_style style);
/* Renders to stdout, in colour where report_wants_colour allows. */
int report_print(struct error *err, const cJSON *result, const char *format, bool verbose);
/* Writes rendered text to stdout, and fails if it does not all arrive. */
int report_write(struct error *err, const char *text);
/* True for a terminal, unless NO_COLOR is set or TERM is dumb. */
bool report_wants_colour(int descriptor);
