/* The environment that dbt gets. */
#pragma once

#include "lib/base/vec.h"

/* Ours, without the keys of LLM vendors and GitHub and without the variables that would change what
 * a call builds or where it writes; then `additions` (NAME=value; may be NULL). NULL-terminated. */
const char *const *environment_for_dbt(struct arena *arena, const strings *additions);
/* Whether dbt never gets this variable, since it may hold a key of ours. */
bool environment_is_secret(const char *name);
