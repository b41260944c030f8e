/* The environment that dbt gets. */
#pragma once

#include "lib/base/vec.h"

/* Ours, without the keys of LLM vendors and GitHub and without the variables that would change what
 * a call builds or where it writes; then `additions` (NAME=value; may be NULL). NULL-terminated. */
const char *const *environment_for_dbt(struct arena *arena, const strings *additions);
/* dbt would take those variables from .env again, unless they are set, though to nothing. */
void environment_mask_dotenv(strings *additions, struct arena *arena, const char *project_dir);
/* Whether dbt never gets this variable, since it may hold a key of ours. */
bool environment_is_secret(const char *name);
