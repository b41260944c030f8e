/* dbt_project.yml, with the flags and environment variables that dbt would apply to it. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/map.h"

/* Our run state, and the target path that we give dbt; both below the project's folder. */
#define DBT_STATE_FOLDER ".dbt-workflow"
#define DBT_OWN_TARGET DBT_STATE_FOLDER "/target"

/* As on dbt's command line; NULL when not given. `vars` is a YAML mapping. */
struct dbt_flags {
    const char *target, *profile, *profiles_dir, *vars, *target_path;
    const struct jinja_renderer *renderer; /* for Jinja that we do not know; see jinja.h */
};

struct dbt_project {
    const char *dir; /* absolute, with symlinks resolved */
    const char *name;
    /* The flags, else their environment variables. `profiles_dir` is absolute. */
    struct dbt_flags flags;
    const cJSON *vars;                       /* `flags.vars` parsed; never NULL */
    const char *profile;                     /* `flags.profile`, else the project's; may be NULL */
    const char *target_path, *packages_path; /* absolute; they need not exist */
    strings model_paths;                     /* as written: relative to `dir` */
    /* Every folder that dbt reads: those, seeds, macros, snapshots, tests, analyses and docs. */
    strings source_paths;
    const cJSON *yaml; /* the whole file, with its Jinja unrendered */
    struct map dotenv; /* the variables that dbt takes from .env; may hold secrets */
};

/* DBT_ENGINE_<name>, else DBT_<name>; NULL when both are unset or empty. */
const char *dbt_environment(const char *name);
/* The same, or else from the project's .env. */
const char *dbt_project_variable(const struct dbt_project *project, const char *name);
/* Whether a file of this name may hold Jinja that dbt reads. */
bool dbt_file_is_source(const char *name);
/* Whether `dir` itself holds a dbt_project.yml. */
bool dbt_project_is_at(struct arena *arena, const char *dir);
/* The real path of the project that holds `dir`, looking upward as dbt does. A NULL `dir` means
 * DBT_PROJECT_DIR, else the working directory. */
const char *dbt_project_find(struct error *err, struct arena *arena, const char *dir);
/* Reads the project at `dir`. `flags` may be NULL. The file's Jinja may read the environment, which
 * a worker lacks: a worker should be handed the values that it needs. */
struct dbt_project *dbt_project_read(struct error *err, struct arena *arena, const char *dir,
                                     const struct dbt_flags *flags);
