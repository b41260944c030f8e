#include "orchestrator/cli/command.h"

#include "lib/base/suggest.h"
#include "lib/base/text.h"

bool command_hidden(const struct command *command)
{
    return text_starts_with(command->name, "__");
}

option_set command_options(const struct command *command)
{
    return command->options | OPTION(VERBOSE) | OPTION(QUIET);
}

const struct command *command_find(struct error *err, struct arena *arena, const char *name)
{
    strings known = {0};
    for (const struct command *const *command = commands; *command; command++) {
        if (text_equal((*command)->name, name))
            return *command;
        if (!command_hidden(*command))
            vec_push(arena, &known, (*command)->name);
    }
    const char *nearest = suggest_nearest(name, &known);
    error_format(err, "unknown command \"%s\"", name);
    if (name[0] == '-')
        error_format_hint(err, "Put the command first, and its options after it.");
    else if (nearest)
        error_format_hint(err, "Did you mean %s?", nearest);
    else
        error_format_hint(err, "The commands are %s.", strings_join(arena, &known, ", "));
    return NULL;
}
