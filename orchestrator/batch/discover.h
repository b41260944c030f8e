/* Turns DIR arguments, --projects-from and --shard into a list of projects. */
#pragma once

#include "orchestrator/cli/options.h"

/* Each project once, in a stable order. A folder with no project in it, below it or above it stays
 * in the list, to be reported as that project's error. Only a shard may be empty. */
int discover_projects(strings *dirs, struct error *err, struct arena *arena,
                      const struct options *options);
