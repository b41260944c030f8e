/* The nodes of a manifest that need compiled code, each with a key that changes whenever its code
 * may. Equal keys let code be carried from one manifest to the next. Private to this folder. */
#pragma once

#include "orchestrator/dbt/reach.h"

struct unit {
    const char *id, *key;
    cJSON *node;
    bool is_incremental; /* it has two queries */
    bool is_barred;      /* from a compile that has no guard */
    unsigned traits; /* enum reach_trait, with its ephemeral parents'. No key covers REACH_VARIES */
};

struct units {
    VEC(struct unit *) list;
    struct map nodes; /* id: the JSON of any node or source */
    struct reach *reach;
};

struct units units_index(struct arena *arena, const cJSON *manifest, const struct inputs *inputs,
                         bool with_snapshots);
