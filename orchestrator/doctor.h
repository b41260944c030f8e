/* Examines everything that a run depends on, going on past each fault. */
#pragma once

#include "orchestrator/cli/options.h"

enum health { HEALTH_OK, HEALTH_WARN, HEALTH_FAIL, HEALTH_SKIP /* an earlier fault prevents it */ };

struct diagnosis {
    const char *subject;
    enum health health;
    struct error said; /* what was found, and how to mend it */
};
typedef VEC(struct diagnosis) diagnoses;

diagnoses doctor_examine(struct arena *arena, const struct options *options);
