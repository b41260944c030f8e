/* An open DuckDB: the `state` of duck_driver's connections. */
#pragma once

#include "lib/base/map.h"
#include "lib/warehouse/duck_pace.h"
#include "lib/warehouse/duck_shelf.h"

struct duck_slot {
    void *connection;
    bool needs_casts;
    bool has_foreign_path; /* its search_path is still that of an untrusted query */
};

struct duck_database {
    void *handle;
    const char *search_path; /* the profile's */
    struct duck_slot slots[WAREHOUSE_SLOTS];
    struct duck_pace pace;
    struct duck_shelf shelf;
    struct arena *kept;
    const struct map *_Atomic relations; /* NULL until the catalog is asked for */
};
