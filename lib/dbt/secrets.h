/* The values that a project reads with env_var(), so that they can be kept out of what we write.
 * docs/security.md says which values count. */
#pragma once

#include "lib/dbt/manifest.h"
#include "lib/dbt/profile.h"

struct secrets;

/* `at` is past "env_var". NULL unless it is called with a name that is written out. */
const char *env_var_named_at(struct arena *arena, const char *at);

/* Of the project's files, its packages, its profile, --vars and .env. */
struct secrets *secrets_find(struct arena *arena, const struct dbt_project *project,
                             const struct dbt_profile *profile);
/* Adds those that more Jinja reads, such as another revision's. `text` may be NULL, or JSON. */
void secrets_add_read_by(struct secrets *secrets, const char *text);
/* Adds those that its models printed, since it may have been compiled in another environment. Its
 * relations' names are no secret. */
void secrets_add_manifest(struct secrets *secrets, const struct manifest *manifest);
bool secrets_exist(const struct secrets *secrets);

/* With `{{ env_var('NAME') }}` for each value; `text` itself if it has none. A cell is one value
 * from the warehouse. */
const char *secrets_conceal(struct secrets *secrets, struct arena *arena, const char *text,
                            bool is_cell);
/* Whether secrets_conceal has been at work on it. */
bool secrets_were_in(const char *text);
