/* How an incremental model's rows are put into its table. */
#pragma once

#include "lib/dbt/manifest.h"

/* The configured strategy, or else the adapter's default. NULL for the default of DuckDB,
 * PostgreSQL and Redshift, which deletes and inserts by the unique_key if there is one. */
const char *dbt_node_strategy(struct arena *arena, const struct dbt_node *node);
/* A strategy of this adapter's that replaces rows by the unique_key. */
const char *dbt_replacing_strategy(const struct manifest *manifest);
