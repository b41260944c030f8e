/* Whether joins bring one row of a table into the same group more than once. */
#pragma once

#include "agents/runtime/subject.h"

struct repeats {
    int64_t taken;     /* times that a row went into a group */
    int64_t rows;      /* the same, counting a row once in each group */
    bool among_others; /* a row is repeated in a group that has other rows too */
    const char *sql;   /* NULL when the joins' keys alone showed that there are none */
};

/* `trail` is from trail_of_value on the argument of `call`: an aggregate, or a window, whose groups
 * are its partitions. Only rows where `condition` holds count. */
int count_repeats(struct repeats *out, struct error *err, struct subject *subject,
                  const struct expr *call, const sources *trail, const char *condition);
