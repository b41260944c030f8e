/* Where and how dbt last built, for the user or for us. */
#pragma once

#include "lib/dbt/log.h"
#include "lib/dbt/profile.h"
#include "lib/dbt/run_results.h"

/* All is zero when there is no record of one. */
struct dbt_last_build {
    const char *target;
    bool had_vars;
    const struct dbt_run_results *run; /* NULL when a later command has replaced its results */
    int64_t ended_at;                  /* with `run`; as a file's time, in nanoseconds */
    bool is_ours;
};
struct dbt_last_build dbt_last_build(struct arena *arena, const struct dbt_project *project,
                                     const struct dbt_profile *profile);
/* `run` is the user's last, and may be NULL. */
struct dbt_log *dbt_user_log(struct arena *arena, const char *project_dir,
                             const struct dbt_run_results *run);
