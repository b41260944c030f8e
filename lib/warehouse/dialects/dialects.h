/* Each warehouse's dialect, which has a file in this folder. */
#pragma once

#include "lib/warehouse/spell.h"

extern const struct dialect duckdb_dialect, postgres_dialect, trino_dialect, athena_dialect,
    spark_dialect, databricks_dialect, snowflake_dialect, bigquery_dialect, redshift_dialect;
