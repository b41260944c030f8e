/* Examines everything that a run depends on, going on past each fault. */
#pragma once

#include "agents/findings/finding.h"
#include "orchestrator/cli/options.h"

struct diagnosis {
    const char *subject;
    enum status status; /* SKIP when an earlier fault prevents it */
    struct error said;  /* what was found, and how to mend it */
};
typedef VEC(struct diagnosis) diagnoses;

diagnoses doctor_examine(struct arena *arena, const struct options *options);
