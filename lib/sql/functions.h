/* Each dialect's own functions, for its table in syntax.c. */
#pragma once

#include "lib/sql/syntax.h"

extern const struct function_words duckdb_functions, postgres_functions, redshift_functions,
    snowflake_functions, bigquery_functions, spark_functions, trino_functions;
