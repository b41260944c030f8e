/* dbt's --state and --defer: as the user gives them, or else as dbt last built. */
#pragma once

#include "lib/dbt/profile.h"

/* Each folder is absolute, or starts at the project. */
struct dbt_deferral {
    const char *state;    /* what `state:` and `result:` compare with; may be NULL */
    const char *defer_to; /* the state whose tables stand in for those missing here; or NULL */
    bool favors_state;    /* they also stand in for those that are here, unless selected */
    const char *note;     /* why the last build is not followed; may be NULL */
};

/* As on dbt's command line. A switch is NULL when it is not given. */
struct dbt_state_flags {
    const char *state, *defer_state;
    const bool *defer, *favor_state;
};

/* Fails when deferral is asked for, and there is no manifest to defer to. */
int dbt_deferral_find(struct dbt_deferral *deferral, struct error *err, struct arena *arena,
                      const struct dbt_project *project, const struct dbt_profile *profile,
                      struct dbt_state_flags flags);
/* Notes how a build of ours defers, for later runs to follow. */
int dbt_deferral_record(struct error *err, const struct dbt_project *project,
                        const struct dbt_deferral *deferral);
