/* What the MCP server offers: the six tools, and the commands verify, review and trace. */
#pragma once

#include "lib/base/json.h"

extern const char mcp_instructions[];

/* As tools/list gives them. */
cJSON *mcp_tools_list(struct arena *arena);
