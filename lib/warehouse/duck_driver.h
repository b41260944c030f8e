/* An open DuckDB: the `state` of duck_driver's connections. */
#pragma once

#include "lib/warehouse/warehouse.h"

struct duck_database {
    void *handle;
    void *connections[WAREHOUSE_SLOTS];
};
