/* The chosen target of profiles.yml. It holds secrets, so only the supervisor reads it. */
#pragma once

#include "lib/dbt/project.h"

struct dbt_profile {
    const char *dir, *file; /* absolute; give `dir` to dbt as --profiles-dir */
    const char *name, *target;
    const char *default_target; /* what dbt takes without --target; NULL if that cannot be told */
    const char *adapter;        /* the output's `type`, in lower case */
    /* The output with its Jinja rendered. As in dbt, `port: "{{ env_var('P') }}"` stays a string
     * without a filter such as `as_number`: yaml_scalar reads both. A relative DuckDB `path` is
     * left as written; dbt runs in the project's folder, so resolve it from there. */
    cJSON *output;
};

/* The folder is --profiles-dir or its variable; else the first to hold a profiles.yml of the
 * project's folder, the working directory and ~/.dbt. */
struct dbt_profile *dbt_profile_read(struct error *err, struct arena *arena,
                                     const struct dbt_project *project);
