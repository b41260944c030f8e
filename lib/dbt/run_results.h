/* dbt's run_results.json, which covers only its last invocation. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/map.h"

struct dbt_result {
    const char *id;
    const char *status; /* success, error, skipped, pass, fail, warn, no-op... */
    const char *message, *compiled_code, *relation_name; /* each may be NULL */
};

struct dbt_run_results {
    const char *command; /* "run", "build", "compile"... */
    const char *invocation_id, *log_path;
    const char *target;  /* NULL for the profile's default */
    const char *profile; /* NULL for the project's */
    const char *project_dir, *profiles_dir;
    const cJSON *vars;
    bool empty; /* --empty or --sample: the tables lack their rows */
    const char *state, *defer_state;
    bool defer, favor_state;
    VEC(struct dbt_result *) results;
    struct map by_id;
};

/* After a failure errno is ENOENT if the file is missing. */
struct dbt_run_results *dbt_run_results_read(struct error *err, struct arena *arena,
                                             const char *path);
/* Without the results, which are most of the file. NULL if it cannot be read. */
struct dbt_run_results *dbt_run_arguments_read(struct arena *arena, const char *path);
/* Whether its command builds tables. Accepts NULL. */
bool dbt_run_is_build(const struct dbt_run_results *run);
