/* From the words after a command's name, and the environment, to its options. */
#pragma once

#include "orchestrator/cli/command.h"

/* `words` ends with NULL. */
int parse_command_line(struct options *options, struct error *err, struct arena *arena,
                       const struct command *command, const char *const *words);
bool parse_asks_for_help(const char *const *words);
