/* What was a table built from? Answered from dbt's files alone: `run/` holds the last statement
 * that dbt tried for each node, run_results.json how its last command ended, and its log the rest.
 */
#pragma once

#include "lib/dbt/manifest.h"
#include "lib/dbt/profile.h"

enum dbt_built_state {
    DBT_BUILT_UNKNOWN, /* the files say nothing */
    DBT_BUILT_CURRENT, /* from its current SQL and inputs, for this target */
    DBT_BUILT_DOUBTED, /* they suggest otherwise, though its rows may still be right */
    DBT_BUILT_FAILED,  /* dbt's last try at the current SQL failed */
};

struct dbt_built {
    enum dbt_built_state state;
    /* CURRENT only: the results or the log show that this very SQL succeeded. Else the statement
     * may have failed, and a later command replaced the results. */
    bool confirmed;
    bool leaves_no_relation; /* its materialization makes a function, say */
    bool was_never_tried;    /* under any name, for any target */
    bool is_unrecorded;      /* that, or dbt last built it under another name */
    bool was_added_to;       /* dbt's last statement for it loaded a table that was there */
    int64_t known_until;     /* in nanoseconds: dbt's last try had ended by then */
    const char *message;     /* dbt's own for FAILED; why, for DOUBTED and UNKNOWN */
    dbt_nodes causes;        /* DOUBTED: the nodes above it that were changed and built since */
};

/* The call of dbt that the tables should be from. */
struct dbt_build_setting {
    const char *project_dir, *target_path; /* absolute */
    const char *target, *default_target;
    const cJSON *vars;
    const char *database_file; /* NULL for a warehouse that is no file */
};

struct dbt_builds;

/* Looks in the user's target path and in ours; for each node the newer one counts. */
struct dbt_builds *dbt_builds_open(struct arena *arena, const struct dbt_build_setting *setting);
/* Of a model, seed or snapshot of a fresh, compiled manifest. An ephemeral model is CURRENT. */
const struct dbt_built *dbt_builds_state(struct dbt_builds *builds, const struct dbt_node *node);
/* Whether the user's last build on this target selected the node, or one of ours since. */
bool dbt_builds_last_took(struct dbt_builds *builds, const struct dbt_node *node);
