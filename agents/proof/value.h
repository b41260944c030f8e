/* When two values of a column are equal: by meaning, and with a tolerance for the numbers that
 * cannot be written exactly. */
#pragma once

#include "lib/warehouse/db.h"

struct value {
    const char *text; /* equal for equal values; NULL for NULL */
    bool is_number;
    double number, slack;
};

/* `text` is in the warehouse's spelling. With `may_be_rounded`, a number that has four decimals or
 * more stands for every number that rounds to it. */
struct value value_read(struct arena *arena, const char *type, const char *text,
                        bool may_be_rounded);
/* An order, with NULL first. It is transitive only without `tolerant`. */
int value_compare(const struct value *a, const struct value *b, bool tolerant);
