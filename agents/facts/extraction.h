/* The steps that take a value out of another, and give NULL where they fail. */
#pragma once

#include "agents/facts/row_values.h"

/* A NULL from this step may be just what its author meant. */
bool step_may_mean_null(const struct expr *step);
/* A safe cast, unless its value is tried as another type too. */
bool step_is_sole_try(const struct expr *step);

/* A path into JSON, which may be a chain of steps. */
struct json_read {
    struct expr *document;
    exprs paths;     /* its literals, the last step's first */
    const char *key; /* the one that it ends in */
};
/* False unless `step` ends such a chain. */
bool json_read_of(struct json_read *out, struct arena *arena, struct expr *step);
strings json_path_keys(struct arena *arena, const struct expr *path);
/* A condition: the document has a value under that key, at any depth and in any spelling. */
const char *json_has_key(const struct speller *speller, struct json_read read);
/* As the form BARE_LETTERS. */
const char *bare_letters(struct arena *arena, const char *text);
