/* Shell completion scripts, written from the command and option tables. */
#pragma once

#include "lib/base/arena.h"

char *completion_bash(struct arena *arena);
char *completion_zsh(struct arena *arena);
char *completion_fish(struct arena *arena);
