/* Runs the user's dbt on one project: from the project's folder, with the user's flags and a
 * deadline, and with logs and artifacts under .dbt-workflow/. Every call turns the event loop. */
#pragma once

#include <stdint.h>

#include "orchestrator/dbt/locate.h"

/* The strings must outlive the handle. All but the first two may be NULL. */
struct dbt_settings {
    const char *project_dir;  /* real path */
    const char *profiles_dir; /* absolute: the folder whose profiles.yml is in use */
    const char *profile, *target, *vars; /* as the user gave them; NULL when they did not */
    const char *target_path;             /* the user's --target-path, which is only read */
    const char *command;                 /* --dbt-command */
    const char *database_file;           /* DuckDB's file, absolute */
    uint64_t deadline_ms;                /* for each call; 0 for none */
};

struct dbt;

/* Starts nothing and cannot fail. Freeing the arena ends every process of the handle. */
struct dbt *dbt_new(struct arena *arena, const struct dbt_settings *settings);
/* Found on first use. */
const struct dbt_program *dbt_program(struct error *err, struct dbt *dbt);
/* Has Python begin to import dbt, and returns at once. Call it early when a call is likely. */
void dbt_warm(struct dbt *dbt);

enum dbt_status { DBT_SUCCESS, DBT_ERROR, DBT_FAILED /* a test */, DBT_SKIPPED };

struct dbt_result {
    const char *id; /* unique_id */
    enum dbt_status status;
    const char *message; /* dbt's own, of several lines; never NULL */
};

typedef VEC(struct dbt_result) dbt_results;

/* Builds exactly the nodes with these unique ids, in one call: models, seeds, snapshots or unit
 * tests. The gateway must be closed. There is one result for each id that is not ephemeral, and a
 * node that fails is a result, not a failure. When dbt cannot parse a model's file, that model
 * (asked for or not) is DBT_ERROR and the rest DBT_SKIPPED. -1 means that dbt is absent, passed its
 * deadline or gave up for another reason. Afterwards ask for the manifest again. */
int dbt_build(dbt_results *results, struct error *err, struct arena *arena, struct dbt *dbt,
              const strings *ids, bool full_refresh);

/* Where dbt_build leaves dbt's run/ folder and run_results.json, below the project. */
#define DBT_BUILD_FOLDER ".dbt-workflow/target"
