/* How near some values are to being a key. */
#pragma once

#include "agents/facts/subject.h"

struct key_counts {
    struct reading reading; /* it may be refused */
    int64_t keys, repeated;
};

/* Rows with a NULL in the key do not count. The reading's third measure is the greatest value, over
 * the keys, of the aggregate `extra`, which may be NULL. */
struct key_counts count_keys(struct subject *subject, struct point rows, const strings *key,
                             const char *extra);
/* Some, and at most a third of a handful or a twentieth of many. */
bool repeats_are_few(struct key_counts counts);
