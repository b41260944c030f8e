/* What the MCP server offers: the six tools, and the commands verify and trace. */
#pragma once

#include "lib/base/json.h"

extern const char mcp_instructions[];

/* As tools/list gives them. */
cJSON *mcp_tools_list(struct arena *arena);
/* Runs {"options", "tool", "arguments"} and prints the answer, as a command does: it gives an exit
 * code, or -1. Only EXIT_ERROR means that the tool failed. */
int mcp_tools_run(struct error *err, struct arena *arena, const cJSON *job);
