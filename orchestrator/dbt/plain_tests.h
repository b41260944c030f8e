/* The queries of dbt's four built-in tests, which `dbt run` leaves uncompiled. Writing them here
 * spares starting dbt. Private to this folder. */
#pragma once

#include "orchestrator/dbt/units.h"

/* A query with the rows of dbt's own; NULL unless the test is one of the four, with no macro
 * overridden and nothing to render in its arguments. */
const char *plain_test_code(struct arena *arena, const struct units *units, const cJSON *node);
