/* The role "censor". An MCP client is an LLM, so it is not shown the values of personal columns
 * either. The job's "shown" is emitted without them. It is either a project's "results", or the
 * trace of the job's one model and its "where", or that trace's "error". */
#pragma once

#include "agents/facts/workspace.h"

int censor_run(struct error *err, struct workspace *workspace);
