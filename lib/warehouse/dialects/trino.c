#include "lib/warehouse/dialects/dialects.h"

const struct dialect trino_dialect = {
    .name = "trino",
    .syntax = &trino_syntax,
    .divides_integers = true,
};

const struct dialect athena_dialect = {
    .name = "athena",
    .syntax = &trino_syntax,
    .base = &trino_dialect,
    .divides_integers = true,
};
