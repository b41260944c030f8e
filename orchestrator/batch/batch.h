/* Runs a command's `run_project` on every project that the options name, each in a process of its
 * own, so that one that hangs or crashes spoils no other. */
#pragma once

#include "orchestrator/cli/options.h"

/* The result object, with the projects in the order given. NULL only when the list of projects is
 * itself at fault. After Ctrl-C the projects that did not end are errors. */
cJSON *batch_run(struct error *err, struct arena *arena, const struct options *options);
/* A whole command: runs the batch, prints the report and gives the exit code. */
int batch_command(struct error *err, struct arena *arena, const struct options *options);
