/* The keyword arguments of a model's own {{ config(…) }} calls. */
#pragma once

#include "lib/sql/patch.h"

/* Spans of the source, empty where it has no such argument. */
struct config_argument {
    struct span whole, value;
    struct span with_comma; /* what to delete so that the others stay well formed */
};
struct config_argument config_argument(struct arena *arena, const char *source, const char *name);

/* Sets an argument to a name, or to a list of several. One that is absent goes after
 * `materialized`. False if that is absent too, or a name cannot be written as a plain string. */
bool config_set_names(struct arena *arena, patches *edits, const char *source, const char *name,
                      const strings *values);
