/* Compiled code that needs no dbt. `dbt run` leaves tests uncompiled, and `dbt run -s x` or
 * `dbt test` most models, yet most of both are this simple. Private to this folder. */
#pragma once

#include "orchestrator/dbt/units.h"

/* For a node whose only Jinja is comments, config(), ref() and source(): the bytes that dbt would
 * give. For one of dbt's four built-in tests with literal arguments: a query with the same rows.
 * NULL for any other, and wherever a macro that dbt would call is overridden. */
const char *plain_code(struct arena *arena, const struct units *units, const cJSON *node);
/* The same for a stretch of a model's source. */
const char *plain_text(struct arena *arena, const struct units *units, const cJSON *node,
                       const char *source);
