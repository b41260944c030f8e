/* What requests have cost a warehouse. */
#pragma once

#include "lib/base/json.h"

/* Only the bridge measures time and bytes. Each is 0 where the engine does not say. */
struct warehouse_usage {
    int64_t statements;
    int64_t engine_ms; /* summed over statements, several of which run at once */
    int64_t bytes;     /* read, or billed where the engine bills by them */
};

/* As members of the same names. `object` may be NULL. */
void warehouse_usage_add(struct warehouse_usage *usage, const cJSON *object);
void warehouse_usage_put(cJSON *object, struct warehouse_usage usage);
