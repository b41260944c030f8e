/* A worker process: it reads one job, confines itself, plays its role and ends. */
#pragma once

#include "agents/facts/workspace.h"

/* What the supervisor will do for a role. It refuses anything else. */
enum permission {
    MAY_USE_GATEWAY = 1,
    MAY_ASK_LLM = 2,
};

struct role {
    const char *name;
    unsigned permissions;
    /* Reports through workspace_emit. */
    int (*run)(struct error *err, struct workspace *workspace);
};

/* NULL when there is no such role. The table is in roles.c. */
const struct role *role_find(const char *name);

/* The hidden command `__worker`. */
int worker_main(void);

/* inspection.c: the two roles that check. For each model of its job, each emits
 *   {"id", "state": see freshness.h, "rows", "results": [{"model", "check", "status", "findings"}],
 *    "silent": {check: true} for those with no findings}
 * A waived check is not run, and is N/A. */
int verifier_run(struct error *err, struct workspace *workspace);
int value_verifier_run(struct error *err, struct workspace *workspace);
