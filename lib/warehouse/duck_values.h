/* DuckDB's vectors as text. */
#pragma once

#include "lib/warehouse/driver.h"
#include "lib/warehouse/duck_api.h"

/* Whether we can read every column of a prepared statement as it is. */
bool duck_can_collect(void *statement);
int duck_collect(struct collector *out, struct error *err, struct duck_result *result);
