/* step8 --interactive: asks at the terminal about each suggestion, and then runs with the answers.
 */
#pragma once

#include "orchestrator/cli/options.h"

/* A whole command, as batch_command is. */
int interactive_command(struct error *err, struct arena *arena, const struct options *options);
