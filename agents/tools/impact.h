/* The role "impact": review_impact for the job's one model, whose SQL was "compiled_before". It
 * emits the names. A repair's SQL may be an LLM's, which the supervisor does not parse. */
#pragma once

#include "agents/runtime/workspace.h"

int impact_run(struct error *err, struct workspace *workspace);
