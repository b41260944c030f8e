#include "agents/llm/client_tool.h"

#include <string.h>

#include "agents/llm/judge/agent.h"

int client_tool_run(struct error *err, struct workspace *workspace)
{
    struct arena *arena = workspace->arena;
    struct agent *agent = agent_open(err, arena, workspace);
    if (!agent)
        return -1;
    const char *text = agent_run_tool(err, arena, agent, json_text_or(workspace->job, "tool", ""),
                                      json_get(workspace->job, "arguments"));
    const cJSON *result = text ? json_parse(err, arena, text, strlen(text)) : NULL;
    return result ? workspace_emit(err, workspace, result) : -1;
}
