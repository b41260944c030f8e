/* The nodes of a manifest that need compiled code, each with a key that changes whenever its code
 * may. Equal keys let code be carried from one manifest to the next. Private to this folder. */
#pragma once

#include "orchestrator/dbt/inputs.h"

struct unit {
    const char *id, *key;
    cJSON *node;
    bool is_incremental; /* it has two queries */
    bool introspects;    /* its Jinja asks the database or the clock, which no key covers */
};

struct units {
    VEC(struct unit *) list;
    struct map nodes;  /* id: the JSON of any node or source */
    struct map macros; /* bare name: struct macro_name */
};

struct units units_index(struct arena *arena, const cJSON *manifest, const struct inputs *inputs,
                         bool with_snapshots);
/* Whether the project or a package defines this macro, or an adapter's variant of it. */
bool units_macro_is_custom(const struct units *units, const char *name);
