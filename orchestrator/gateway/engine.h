/* Which DuckDB the gateway loads. */
#pragma once

#include "lib/base/error.h"

/* The module that dbt's interpreter (may be NULL) would import. If it has none, as with
 * dbt-postgres, the one installed with this program, and then that of python3 on PATH. */
const char *gateway_find_engine(struct error *err, struct arena *arena, const char *python);
