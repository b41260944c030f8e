#include <stdio.h>

#include "lib/base/text.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/cli/completion.h"
#include "orchestrator/cli/manual.h"

static const struct {
    const char *name;
    char *(*write)(struct arena *arena);
} documents[] = {
    {"bash", completion_bash}, {"zsh", completion_zsh},       {"fish", completion_fish},
    {"man", manual_roff},      {"markdown", manual_markdown},
};

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    const char *name = options->arguments.items[0];
    for (size_t i = 0; i < COUNT_OF(documents); i++) {
        if (text_equal(documents[i].name, name)) {
            fputs(documents[i].write(arena), stdout);
            return EXIT_PASS;
        }
    }
    error_format(err, "cannot generate \"%s\"", name);
    return error_hint(err, "Ask for bash, zsh, fish, man or markdown.");
}

const struct command command_generate = {
    .name = "generate",
    .arguments = "WHAT",
    .summary = "Print shell completions or the manual",
    .description = "WHAT is bash, zsh, fish, man or markdown.",
    .examples = {{"generate bash > ~/.local/share/bash-completion/completions/dbt-workflow",
                  "Complete commands and options in bash"},
                 {"generate man | man -l -", "Read the manual"}},
    .run = run,
};
