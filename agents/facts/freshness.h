/* Whether a table holds what the project, as it is now, gives. */
#pragma once

#include "agents/facts/subject.h"
#include "lib/dbt/built.h"

enum table_state {
    TABLE_CURRENT,
    TABLE_MISSING,
    TABLE_STALE,   /* older than its SQL or its inputs, or not provably as new */
    TABLE_BROKEN,  /* dbt cannot compile or build it */
    TABLE_NONE,    /* it is not meant to have a table or view */
    TABLE_UNKNOWN, /* no worker has reported on it */
};

struct freshness {
    enum table_state state;
    struct error why;        /* unless it is current and behind nothing */
    const char *doubt;       /* when it is stale: the cause, with none of the warehouse's words */
    const char *dbt_message; /* when it is broken */
    bool leaves_no_relation; /* in any state */
    bool rows_differ;        /* it is stale, and its rows show it */
    /* When it is stale: the nodes above it that were changed and built after it. */
    dbt_nodes causes;
    /* In any state: the topmost nodes above it that are stale, or that dbt failed on. */
    dbt_nodes behind;
    const struct dbt_node *failed_above; /* one of them that dbt failed on, which `why` names */
};

/* From dbt's files where they tell, and else by comparing the table with its query's rows. */
const struct freshness *subject_freshness(struct subject *subject);
/* The same for any model or seed. The catalog must have been loaded. */
const struct freshness *node_freshness(struct workspace *workspace, const struct dbt_node *node);
/* What dbt's files alone say. */
const struct dbt_built *node_last_build(struct workspace *workspace, const struct dbt_node *node);
/* "current", "missing", "stale", "broken", "none" or "unknown". */
const char *table_state_name(enum table_state state);
/* TABLE_UNKNOWN for NULL, or any other name. */
enum table_state table_state_named(const char *name);
