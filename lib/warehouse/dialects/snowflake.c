#include "lib/warehouse/dialects/dialects.h"

const struct dialect snowflake_dialect = {
    .name = "snowflake",
    .syntax = &snowflake_syntax,
    .quoted_names_keep_case = true,
    .nulls_are_greatest = true,
};
