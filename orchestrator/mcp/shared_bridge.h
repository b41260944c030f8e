/* One bridge for all the calls of a server, each of which would else import dbt's adapter again. */
#pragma once

#include "orchestrator/cli/options.h"

struct shared_bridge {
    struct arena *arena; /* the server's */
    const struct options *options;
    struct bridge *bridge;
    strings native_targets; /* which need none */
};

/* The environment for a call on this target ("" for the server's own). Turns the loop. */
const char *const *shared_bridge_environment(struct arena *arena, struct shared_bridge *shared,
                                             const char *target);
