/* Judges SQL from an LLM or an MCP client, on the parser's tree. */
#pragma once

#include "lib/warehouse/driver.h"

/* Accepts one SELECT that reads only the permitted relations and calls nothing with a reach
 * beyond its arguments. */
int guard_check(struct error *err, struct arena *arena, const struct sql_syntax *syntax,
                const char *text, const struct permit *permit);
/* The refusals, which a driver with a check of its own gives too. */
int guard_refuse_relation(struct error *err, const char *name);
int guard_refuse_function(struct error *err, const char *name);
bool guard_bars_function(const char *name);
