#include "lib/warehouse/dialects/dialects.h"

const struct dialect bigquery_dialect = {
    .name = "bigquery",
    .syntax = &bigquery_syntax,
    .nulls_are_least = true,
};
