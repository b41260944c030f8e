/* The reference, written from the command and option tables. */
#pragma once

#include "lib/base/arena.h"

char *manual_roff(struct arena *arena);
/* docs/commands.md */
char *manual_markdown(struct arena *arena);
