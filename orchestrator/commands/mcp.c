#include "orchestrator/cli/command.h"
#include "orchestrator/mcp/server.h"

const struct command command_mcp = {
    .name = "mcp",
    .arguments = "[DIR]",
    .summary = "Serve read-only tools to a coding agent, over stdio",
    .description = "An MCP server for one project. It holds no lock between calls, so the agent's "
                   "own dbt runs work, and it sees each rebuild.",
    .examples = {{"mcp /home/me/shop", "The command to give an MCP client"},
                 {"mcp shop --target dev --domain ecommerce", "With a default target and domain"}},
    .options = OPTIONS_CONNECT | OPTIONS_DBT | OPTION(BASE) | OPTION(DOMAIN) | OPTION(SPEC),
    .run = mcp_serve,
};
