#include "lib/warehouse/dialects/dialects.h"

const struct dialect redshift_dialect = {
    .name = "redshift",
    .syntax = &redshift_syntax,
    .divides_integers = true,
    .nulls_are_greatest = true,
};
