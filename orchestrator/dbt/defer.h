/* Deferral, in a manifest of ours: a deferred node has the state's relation in place of its own, so
 * all that reads the manifest reads that relation. Private to this folder. */
#pragma once

#include "orchestrator/dbt/units.h"

/* Gives each node its own relation back. */
void defer_take_back(cJSON *manifest);
/* Defers the nodes that the handle's `choose_deferred` picks, or for the base revision those that
 * the working tree defers or lacks. Writes a state with just these into `folder`, for dbt. */
int defer_apply(struct error *err, struct arena *arena, struct dbt *dbt, cJSON *manifest,
                bool is_base, const char *folder);
/* Whether `code` reads each of the node's parents where the manifest has it. Code from another call
 * of dbt may have deferred differently. */
bool defer_fits_code(const struct units *units, const cJSON *node, const char *code);
/* Whether the node is deferred; and what the state's manifest compiled it to, or NULL. */
bool defer_has(const cJSON *node);
const char *defer_state_code(const cJSON *node);
