/* How hard DuckDB tries. On small tables its helper threads and most of its optimizers cost more
 * than the query, so a small database starts without them. The first query that proves slow is
 * started again with all of them, and they then stay. */
#pragma once

#include <pthread.h>
#include <time.h>

#include "lib/warehouse/warehouse.h"

struct duck_pace {
    pthread_mutex_t lock;
    bool is_light;
    struct duck_lap {
        bool may_hurry, was_hurried;
        clockid_t clock; /* of its thread's CPU time, which a busy machine does not stretch */
        double start, limit;
    } laps[WAREHOUSE_SLOTS];
};

/* Before the settings are locked. */
void duck_pace_choose(struct duck_pace *pace, void *connection);
/* Around each query, on its thread. The first gives whether the pace is light; the second, whether
 * the query must be run again. */
bool duck_pace_begin(struct duck_pace *pace, int slot, const char *sql);
bool duck_pace_end(struct duck_pace *pace, int slot, void *connection, bool has_failed);
/* The CPU seconds since that query began. */
double duck_pace_spent(const struct duck_pace *pace, int slot);
/* From another thread: stops the query if it has proved slow. */
void duck_pace_hurry(struct duck_pace *pace, int slot, void *connection);
