/* The parts of read_only.h. Private to lib/sql. */
#pragma once

#include "lib/sql/tree.h"

/* Each objection names what a text may not have, or is NULL. */

/* read_only_tokens.c: to text that the engine might cut into other tokens than we do. */
const char *object_to_tokens(const struct tokens *tokens);

/* read_only_calls.c. `sql` is the tree of these tokens, or NULL for a statement that has none. */
const char *object_to_calls(struct arena *arena, const struct tokens *tokens,
                            const struct sql *sql);

/* spark_builtins.c: whether Spark or Databricks has this function, and it only computes. */
bool spark_knows_function(const char *name);
