#include "agents/runtime/worker.h"
#include "orchestrator/cli/command.h"

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    (void)err, (void)arena, (void)options;
    return worker_main();
}

const struct command command_worker = {.name = "__worker", .run = run};
