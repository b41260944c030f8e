/* An open DuckDB: the `state` of duck_driver's connections. */
#pragma once

#include <pthread.h>

#include "lib/warehouse/warehouse.h"

struct duck_slot {
    void *connection;
    bool needs_casts;
    bool has_foreign_path;       /* its search_path is still that of an untrusted query */
    bool may_hurry, was_hurried; /* under `lock` */
};

struct duck_database {
    void *handle;
    const char *search_path; /* the profile's */
    struct duck_slot slots[WAREHOUSE_SLOTS];
    /* A small database starts with no helper threads: on a few rows they add half to the cost of a
     * query. The first query that proves slow is started again with them. */
    bool single_threaded;
    pthread_mutex_t lock;
};
