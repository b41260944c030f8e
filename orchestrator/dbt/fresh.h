/* Whether the user's own target/manifest.json can be trusted. Private to this folder. */
#pragma once

#include "orchestrator/dbt/inputs.h"

/* A JSON file of dbt's; NULL when it is missing or cut off. */
cJSON *artifact_read(struct error *err, struct arena *arena, const char *folder, const char *name);
/* The user's manifest, if their last dbt call provably read today's inputs with our flags. */
cJSON *fresh_manifest(struct arena *arena, const struct dbt *dbt, const struct inputs *inputs);
/* The code from which the user's dbt built this table or view, from its target folder. It must be
 * newer than every input, or equal `known`: what the same inputs gave before. Else NULL. */
const char *fresh_built_code(struct arena *arena, const struct dbt *dbt,
                             const struct inputs *inputs, const cJSON *node, const char *known);
