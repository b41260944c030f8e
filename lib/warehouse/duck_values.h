/* DuckDB's vectors as text. */
#pragma once

#include "lib/warehouse/driver.h"
#include "lib/warehouse/duck_api.h"

enum { DUCK_NEEDS_CASTS = 1 };

/* DUCK_NEEDS_CASTS, having collected nothing, if a column has a type that only DuckDB can print. */
int duck_collect(struct collector *out, struct error *err, struct duck_result *result);
