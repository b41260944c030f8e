#include "orchestrator/gateway/gateway.h"
#include "orchestrator/cli/command.h"

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    (void)err, (void)arena, (void)options;
    return gateway_main();
}

const struct command command_gateway = {.name = "__gateway", .run = run};
