/* One tool call, in the process that the server starts for it. */
#pragma once

#include "lib/base/json.h"

/* Runs {"options", "tool", "arguments"}, and gives the text for the client. */
const char *mcp_call(struct error *err, struct arena *arena, const cJSON *request);
