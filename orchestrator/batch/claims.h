/* The databases that a project uses, so that a batch never runs two that would collide.
 * Claims are {"writes": [names], "reads": [names]}. */
#pragma once

#include "lib/dbt/profile.h"

/* `builds` is false for a command that only reads. */
cJSON *claims_of(struct arena *arena, const struct dbt_project *project,
                 const struct dbt_profile *profile, bool builds);
/* Either may be NULL, which claims nothing. */
bool claims_collide(const cJSON *left, const cJSON *right);
