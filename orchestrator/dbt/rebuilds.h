/* Which nodes dbt has built since some moment, by the statements that it left. Private to this
 * folder. */
#pragma once

#include "orchestrator/dbt/units.h"

struct rebuilds;

/* NULL unless the user's dbt has run since then, and the database was not written to after it. */
struct rebuilds *rebuilds_since(struct arena *arena, const struct dbt *dbt, int64_t moment);
bool rebuilds_include(const struct rebuilds *rebuilds, const cJSON *node);
/* Whether they include an ancestor of the node. */
bool rebuilds_lie_above(struct rebuilds *rebuilds, const struct units *units, const cJSON *node);
