/* One call of dbt, warm if it can be. Private to this folder. */
#pragma once

#include "orchestrator/dbt/dbt.h"

/* In dbt's message for a node, before the kind of write. shim_guard.py has the same text. */
#define WRITE_REFUSED "dbt-workflow refused a write: "

/* Below .dbt-workflow/: the states that dbt is given to defer to; see defer.h. */
#define DEFERRED_NOW "deferred"
#define DEFERRED_AT_BASE "base/deferred"

enum { SELECTORS_LIMIT = 300 }; /* past this, naming each node to dbt is slow */

struct dbt {
    struct arena *arena;
    struct dbt_settings settings;
    const char *database_file; /* DuckDB's, absolute; NULL for any other warehouse */
    struct dbt_program *program;
    struct dbt_server *server;
    struct map listed; /* selector: its ids, since the last manifest */
    bool guard_failed; /* the warm dbt did not start, or its guard does not fit this dbt */
    /* Under deferral, as of the last manifest. Each maps an id to the node's own relation. */
    struct map deferred, not_deferred;
    /* Set by a build, whose manifest then spares the next compile. See inputs.h. */
    const char *built_from, *stamp_before_build;
};

/* What keeps a call from writing to the warehouse. */
enum dbt_access {
    DBT_GUARDED,    /* shim_guard.py. The call fails, and is not made, where that cannot be had */
    DBT_OFFLINE,    /* dbt does not connect */
    DBT_READS_ONLY, /* the nodes were read, and none can do more than look at the catalog */
    DBT_BUILDS,     /* nothing */
};

struct dbt_call {
    const struct dbt_project *project; /* the handle's, or the base revision's */
    const char *verb;
    const char *folder;     /* the target path, below .dbt-workflow/ */
    const dbt_nodes *nodes; /* NULL for all but hooks; only for a parse or a guarded compile */
    const char *selector;   /* of `ls`, in place of nodes */
    enum dbt_access access;
    bool has_hooks; /* on-run-start or on-run-end, in any package */
    bool full_refresh;
    const cJSON *stand_ins; /* real path: text that a warm dbt reads in place of the file's */
};

struct dbt_reply {
    const char *target_path; /* absolute */
    const char *abort;       /* dbt's message when it gave up; then it left no results */
    const char *output;
    bool was_warm;
};

/* NULL when a compile can be guarded, as far as is known; else why not. */
const char *dbt_why_unguarded(struct dbt *dbt);

/* False where merely connecting may create a file, or run a plugin. */
bool dbt_connects_harmlessly(const struct dbt *dbt);

/* -1 when dbt is absent, crashed or passed its deadline. */
int dbt_call(struct dbt_reply *reply, struct error *err, struct arena *arena, struct dbt *dbt,
             const struct dbt_call *call);
