#include <unistd.h>

#include "lib/base/channel.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/mcp/tools.h"

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    (void)options;
    struct channel server = {.input = STDIN_FILENO};
    const cJSON *job = channel_receive(err, arena, &server);
    lines_release(&server.lines);
    return job ? mcp_tools_run(err, arena, job) : -1;
}

const struct command command_mcp_call = {.name = "__mcp_call", .run = run};
