#!/bin/sh
# Prints the C table of the commands named as arguments.
echo '#include "orchestrator/cli/command.h"'
for name; do echo "extern const struct command command_$name;"; done
echo 'const struct command *const commands[] = {'
for name; do echo "    &command_$name,"; done
echo '    0};'
