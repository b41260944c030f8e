/* The debug table: a query's rows after each of its clauses. */
#pragma once

#include "agents/subject.h"
#include "agents/trace/step.h"

/* Appends every step of the query to `list`. `where` may be NULL. A step that cannot be measured
 * gets an "error", and the others go on. */
int trace_query(cJSON *list, struct error *err, struct tracer tracer, const char *where);

/* Gives a FAIL that has a location a "trace": the steps of the CTE or query that it lies in, with
 * its own step as the culprit. Does nothing where that fails, or the tables are large. */
void trace_explain(struct subject *subject, cJSON *finding);

/* The role "trace". The job has "model" (an id) or "sql" (text), and may have "where".
 * Emits {"steps"}. */
int trace_worker_run(struct error *err, struct workspace *workspace);
