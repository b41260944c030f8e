/* --help, and the phrases that it shares with the man page and the completions. */
#pragma once

#include "lib/base/buf.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/cli/option_table.h"

struct exit_meaning {
    const char *outcome, *meaning;
};

extern const char program_summary[];
/* Indexed by enum exit_code. */
extern const struct exit_meaning exit_meanings[EXIT_INCOMPLETE + 1];

/* Adds `text`, wrapped, to a line that already reaches column `indent`. */
void help_add_wrapped(struct buf *out, const char *text, int indent);
char *help_overview(struct arena *arena);
char *help_command(struct arena *arena, const struct command *command);

/* The commands that users see, the main ones first. */
typedef VEC(const struct command *) command_list;
command_list help_commands(struct arena *arena);
/* The option's placeholder as `command` takes it, or as any does when that is NULL. */
const char *help_placeholder(const struct command *command, const struct option *option);
/* "-s, --select MODELS..." */
char *help_flags(struct arena *arena, const struct command *command, const struct option *option);
