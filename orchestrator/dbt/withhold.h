/* Which nodes go without compiled code, since compiling them would or might write to the warehouse.
 * Private to this folder. */
#pragma once

#include "orchestrator/dbt/units.h"

/* Fields of a node; see artifacts.h. */
#define ERROR "compile_error"
#define WITHHELD "compile_withheld"

/* With no guard, dbt gets only the nodes that cannot write. */
struct bar {
    const char *why; /* NULL under the guard, where nothing is barred */
    unsigned traits; /* enum reach_trait */
    bool bars_all;
};

struct bar withhold_bar(struct dbt *dbt, const struct inputs *inputs, const cJSON *manifest);
/* Marks the unit and its node, if so. */
bool withhold_if_barred(struct arena *arena, const struct bar *bar, struct unit *unit);
/* Records dbt's message (may be NULL) in the node: as withheld, if it is the guard's refusal. */
void withhold_or_note_error(struct arena *arena, cJSON *node, const char *message);
