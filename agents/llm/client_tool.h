#pragma once

#include "agents/facts/workspace.h"

/* The role "client-tool": as the role "tool", but with personal values withheld. */
int client_tool_run(struct error *err, struct workspace *workspace);
