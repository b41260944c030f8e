/* Whether two versions of a model, compiled at different times, were told the same by the database
 * and the clock. Private to this folder. */
#pragma once

#include "orchestrator/dbt/units.h"

struct compiled_version {
    const cJSON *node;
    const char *code; /* may be NULL */
};

/* True when their code differs by exactly the lines in which their sources do. */
bool had_same_answers(const struct units *units, struct compiled_version old,
                      struct compiled_version new);
