/* MCP over stdin and stdout. Each tool call runs in a process of its own, one at a time. So between
 * calls nothing holds the warehouse or an old manifest, and a cancelled call is simply killed. */
#pragma once

#include "orchestrator/cli/options.h"

/* Serves until the input ends and every call is answered. */
int mcp_serve(struct error *err, struct arena *arena, const struct options *options);
