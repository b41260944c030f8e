/* Everything that dbt's manifest is made from, reduced to digests. None holds the project's own
 * place, so they survive a copy. Private to this folder. */
#pragma once

#include "orchestrator/dbt/call.h"

struct inputs {
    const char *fingerprint; /* of it all */
    /* Of what any node may read: project files, the profile, flags, variables, dbt itself. */
    const char *setting;
    /* Changes when the user runs dbt or writes to the DuckDB file. */
    const char *stamp;
    const char *seeds;       /* changes when a seed's file is written */
    int64_t changed_at;      /* the latest ctime of a file or folder, in nanoseconds */
    bool reads_environment;  /* beyond the profile's host and password */
    bool has_hooks;          /* on-run-start or on-run-end, in any package */
    VEC(const cJSON *) vars; /* every place that defines some; dbt renders their values */
    struct map folders;      /* package name: its absolute folder */
};

int inputs_scan(struct inputs *inputs, struct error *err, struct arena *arena, struct dbt *dbt,
                const struct dbt_project *project);
