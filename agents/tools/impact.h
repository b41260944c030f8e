/* What the supervisor needs of lineage. A model's SQL may be an LLM's, which it does not parse. */
#pragma once

#include "agents/facts/workspace.h"

/* The role "impact": review_impact for the job's one model, whose SQL was "compiled_before". It
 * emits {"impacted": [name]}. */
int impact_run(struct error *err, struct workspace *workspace);

/* The role "origins". For each {"id", "name"} of the job's "columns", and each column above that it
 * is made from, it emits a member "<id> <name>": {"regrouped", "origins": [{"id", "name"}]}.
 * A column is regrouped if GROUP BY or DISTINCT lies between it and those origins. */
int origins_run(struct error *err, struct workspace *workspace);
