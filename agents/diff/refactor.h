#pragma once

#include "agents/facts/workspace.h"

#define REFACTOR_BROKEN "the task calls the edit a refactor, but "
#define REFACTOR_HINT                                                                              \
    "Take back the part that changes the data, or say in --task what is to change."

/* Whether the task promises that this model's rows stay as they are. It does if it asks for a
 * refactor and for nothing else, or if its sentences about this model and about no model do. */
bool task_promises_same_rows(struct arena *arena, const struct workspace *workspace,
                             const struct dbt_node *node);
