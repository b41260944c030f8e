/* What a template can do when dbt renders it, through any macro. It is read from the words in its
 * tags, and errs on the safe side. depends_on.macros will not do: it lacks the calls that sit under
 * `if execute`. Private to this folder. */
#pragma once

#include "orchestrator/dbt/inputs.h"

enum reach_trait {
    REACH_INCREMENTAL = 1, /* asks whether this is an incremental run */
    REACH_VARIES = 2,      /* asks the clock, the run or the database */
    REACH_CONNECTS = 4,    /* looks at the catalog, with dbt's own queries */
    REACH_RUNS_SQL = 8,    /* may send any statement */
    REACH_SURVEYS = 16,    /* reads what other nodes are, or which were selected */
};

struct reach;

struct reach *reach_new(struct arena *arena, const cJSON *macros, const struct inputs *inputs);
/* The traits of a manifest's node, without those of its ephemeral parents. */
unsigned reach_of_node(struct reach *reach, const cJSON *node);
/* Whether the project or a package defines this macro, or an adapter's variant of it. */
bool reach_is_custom(const struct reach *reach, const char *macro);
