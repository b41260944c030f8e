#include "orchestrator/bridge/bridge.h"
#include "orchestrator/cli/command.h"

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    (void)options;
    return bridge_main(err, arena);
}

const struct command command_bridge = {.name = "__bridge", .run = run};
