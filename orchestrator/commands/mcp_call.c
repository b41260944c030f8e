#include <unistd.h>

#include "lib/base/channel.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/mcp/call.h"

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    (void)options;
    struct channel server = {.input = STDIN_FILENO, .output = STDOUT_FILENO};
    const cJSON *request = channel_receive(err, arena, &server);
    lines_release(&server.lines);
    const char *text = request ? mcp_call(err, arena, request) : NULL;
    cJSON *reply = json_object(arena);
    json_put_text(reply, "text", text);
    if (!text)
        reply_put_error(reply, err);
    return channel_send(err, &server, reply);
}

const struct command command_mcp_call = {.name = "__mcp_call", .run = run};
