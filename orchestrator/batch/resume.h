/* Each project of a batch keeps its result until the whole batch has ended, so that a batch that
 * was cut short and is run again passes over the projects that it had finished. */
#pragma once

#include "lib/dbt/profile.h"
#include "orchestrator/cli/options.h"

/* `options` has the project's settings applied. */
struct resumable {
    const struct options *options;
    const struct dbt_project *project;
    const struct dbt_profile *profile;
};

/* The kept result, if it is under a day old and was made with these options; else NULL. It is
 * `current` when no file, commit or DuckDB database has changed since. */
cJSON *resume_find(bool *current, struct arena *arena, const struct resumable *subject);
/* A result that cannot be kept is only worked out again. */
void resume_keep(const struct resumable *subject, const cJSON *result);
void resume_forget(const char *dir);
