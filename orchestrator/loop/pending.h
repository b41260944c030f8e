/* Brings tables back in line with SQL that the journal has restored. */
#pragma once

#include "orchestrator/dbt/dbt.h"
#include "state/journal.h"

struct pending_report {
    strings rebuilt; /* names */
    strings stale;   /* a line for each table that was not, with the reason */
};

/* Rebuilds the journal's pending nodes, and clears them. The gateway must be closed. An incremental
 * model or a snapshot is left alone without `full_refresh`. After a failure they stay pending. */
int rebuild_pending(struct pending_report *report, struct error *err, struct arena *arena,
                    struct journal *journal, struct dbt *dbt, bool full_refresh);
