/* logs/dbt.log, the only record of the calls before dbt's last. It may be off, rotated or in
 * another format, and then knows of nothing. It is read from its end, as far as questions need. */
#pragma once

#include <stdint.h>

#include "lib/base/arena.h"

struct dbt_logged_call {
    size_t age; /* 0 for the last call */
    const char *invocation_id, *target;
    const char *command; /* as typed, without its quotes */
    bool empty, has_vars;
};

/* One try at building a node. */
struct dbt_logged_try {
    const struct dbt_logged_call *call;
    bool failed;         /* or never ended */
    bool succeeded;      /* dbt said so, and of no node meanwhile that it failed */
    int64_t time_of_day; /* in nanoseconds; the log has no dates */
    /* The log while it ran, which holds its statements. No NUL ends it. */
    const char *text;
    size_t length;
};

struct dbt_log;

struct dbt_log *dbt_log_open(struct arena *arena, const char *path);
/* The node's last try, with `back` 0, or an earlier one; NULL when the log has no more. */
const struct dbt_logged_try *dbt_log_try(struct dbt_log *log, const char *id, size_t back);
/* The last call that tried to build anything, or NULL. */
const struct dbt_logged_call *dbt_log_last_build(struct dbt_log *log);
