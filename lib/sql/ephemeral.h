/* How dbt puts the SQL of ephemeral models into a model that reads them. */
#pragma once

#include "lib/sql/tokens.h"

/* The ephemeral model that a CTE of this name holds, or NULL. */
const char *ephemeral_model_of(const char *cte_name);
/* dbt 2 wraps the model's own query in `select * from (…)`. This gives the statement as dbt 1
 * writes it, with the model's query as its root; or `tokens` itself if there is no such wrapper. */
const struct tokens *ephemeral_unwrap(struct arena *arena, const struct tokens *tokens);
/* The SQL that dbt added to the model's own; empty if none. */
struct span ephemeral_injected_span(const struct tokens *tokens);
