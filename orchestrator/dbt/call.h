/* One call of dbt, warm if it can be. Private to this folder. */
#pragma once

#include "orchestrator/dbt/dbt.h"

struct dbt {
    struct arena *arena;
    struct dbt_settings settings;
    const char *database_file; /* DuckDB's, absolute; NULL for any other warehouse */
    struct dbt_program *program;
    struct dbt_server *server;
    /* Set by a build, whose manifest then spares the next compile. See inputs.h. */
    const char *built_from, *stamp_before_build;
};

struct dbt_call {
    const struct dbt_project *project; /* the handle's, or the base revision's */
    const char *verb;
    const char *folder;     /* the target path, below .dbt-workflow/ */
    const dbt_nodes *nodes; /* NULL for all */
    bool builds;            /* otherwise it may only read the database */
    bool full_refresh;
    const cJSON *stand_ins; /* real path: text that a warm dbt reads in place of the file's */
};

struct dbt_reply {
    const char *target_path; /* absolute */
    const char *abort;       /* dbt's message when it gave up; then it left no results */
    bool was_warm;
};

/* -1 when dbt is absent, crashed or passed its deadline. */
int dbt_call(struct dbt_reply *reply, struct error *err, struct arena *arena, struct dbt *dbt,
             const struct dbt_call *call);
