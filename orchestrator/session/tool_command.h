/* Runs one tool from the command line. */
#pragma once

#include "orchestrator/cli/options.h"

/* Calls the tool on the model of the command line, in a worker. It prints the result as JSON or,
 * in text, the list under `list_key` as a table of these `headings`. Gives the exit code, or -1. */
int tool_command(struct error *err, struct arena *arena, const struct options *options,
                 const char *tool, const char *list_key, const char *headings);
