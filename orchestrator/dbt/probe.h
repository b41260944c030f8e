#pragma once

#include "orchestrator/dbt/dbt.h"

/* Has dbt parse the project, which also loads the adapter, and gives dbt's version. */
const char *dbt_probe(struct error *err, struct arena *arena, struct dbt *dbt);
