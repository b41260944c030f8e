/* Was a model's table built from its current SQL? Answered from dbt's files alone: `run/` holds the
 * last statement that dbt tried for each model, and run_results.json how its last command ended. */
#pragma once

#include "lib/dbt/manifest.h"

enum dbt_built_state {
    DBT_BUILT_UNKNOWN,  /* the files do not tell */
    DBT_BUILT_CURRENT,  /* the last statement tried for this relation holds the current SQL */
    DBT_BUILT_OUTDATED, /* it holds other SQL */
    DBT_BUILT_FAILED,   /* dbt's last try at the current SQL failed */
};

struct dbt_built {
    enum dbt_built_state state;
    /* CURRENT only: run_results.json shows that this very SQL succeeded. Without it the statement
     * may have failed, and a later command replaced the results. */
    bool confirmed;
    const char *message; /* dbt's own for FAILED; why, for OUTDATED and UNKNOWN */
};

struct dbt_builds;

/* Looks in the user's target path (absolute) and in ours; for each model the newer one counts. */
struct dbt_builds *dbt_builds_open(struct arena *arena, const char *project_dir,
                                   const char *target_path);
/* `model` comes from a fresh, compiled manifest. An ephemeral model is CURRENT. */
struct dbt_built dbt_builds_state(struct arena *arena, const struct dbt_builds *builds,
                                  const struct dbt_node *model);
