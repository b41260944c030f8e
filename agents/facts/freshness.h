/* Whether a model's table holds what its current SQL gives. */
#pragma once

#include "agents/runtime/subject.h"

enum table_state {
    TABLE_CURRENT,
    TABLE_MISSING,
    TABLE_STALE,  /* older than its SQL, or not provably as new */
    TABLE_BROKEN, /* dbt cannot compile or build it */
};

struct freshness {
    enum table_state state;
    struct error why;        /* unless it is current */
    const char *dbt_message; /* when it is broken */
};

/* From dbt's files where they tell, and else by comparing the table with its query's rows. */
const struct freshness *subject_freshness(struct subject *subject);
/* "current", "missing", "stale" or "broken". */
const char *table_state_name(enum table_state state);
