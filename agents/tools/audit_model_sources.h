/* Row counts, and the little about each column that a verdict needs, at the cost of one scan. */
#pragma once

#include "agents/facts/glance.h"

struct profile {
    int64_t rows;
    const enum variety *varieties; /* one for each column */
};

const struct profile *profile_model(struct error *err, struct subject *subject);
/* Measured once for each relation. */
const struct profile *profile_relation(struct error *err, struct workspace *workspace,
                                       const struct relation *relation);
