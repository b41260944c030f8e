/* --where: a condition that picks one entity's rows out of each step, whatever its columns are
 * called there. It filters what a step gives, never what it reads, so no value changes. */
#pragma once

#include "agents/trace/step.h"

/* Takes one condition on columns, with no subquery. */
struct follow *follow_read(struct error *err, struct arena *arena, struct db *db, struct sql *sql,
                           const char *condition);
/* Whether the condition reads this field. */
bool follow_reads(const struct follow *follow, struct field *field);
/* Sets the filter of each step. The condition may come from an MCP client, so it must first pass
 * the gateway's guard. Fails too if no step has its columns. */
int follow_steps(struct error *err, const struct tracer *tracer, const steps *plan);
