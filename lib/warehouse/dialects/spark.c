#include "lib/warehouse/dialects/dialects.h"

const struct dialect spark_dialect = {
    .name = "spark",
    .syntax = &spark_syntax,
    .nulls_are_least = true,
};

const struct dialect databricks_dialect = {
    .name = "databricks",
    .syntax = &spark_syntax,
    .base = &spark_dialect,
    .nulls_are_least = true,
};
