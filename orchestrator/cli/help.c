#include "orchestrator/cli/help.h"

#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

enum { WIDTH = 80, COMMAND_COLUMN = 18, OPTION_COLUMN = 28 };

const char program_summary[] = "Verify built dbt models, repair what fails, and verify again";

const struct exit_meaning exit_meanings[] = {
    [EXIT_PASS] = {"pass", "No FAIL and no SKIP"},
    [EXIT_FAIL] = {"fail", "A FAIL is left"},
    [EXIT_ERROR] = {"error", "Could not run: usage, no project, no warehouse"},
    [EXIT_INCOMPLETE] = {"incomplete", "No FAIL, but a SKIP, or the LLM was asked for and failed"},
};

command_list help_commands(struct arena *arena)
{
    command_list list = {0};
    for (int leading = 1; leading >= 0; leading--)
        for (const struct command *const *command = commands; *command; command++)
            if (!command_hidden(*command) &&
                TEXT_IS_ANY((*command)->name, "step8", "verify") == leading)
                vec_push(arena, &list, *command);
    return list;
}

const char *help_placeholder(const struct command *command, const struct option *option)
{
    bool narrowed = command && command->formats && option_bit(option) == OPTION(FORMAT);
    return narrowed ? command->formats : option->placeholder;
}

char *help_flags(struct arena *arena, const struct command *command, const struct option *option)
{
    struct buf out = buf_new(arena);
    if (option->letter)
        buf_printf(&out, "-%c, ", option->letter);
    buf_printf(&out, "--%s", option->name);
    if (option->alias)
        buf_printf(&out, ", --%s", option->alias);
    if (option->placeholder)
        buf_printf(&out, " %s%s", help_placeholder(command, option),
                   option->kind == VALUE_LIST ? "..." : "");
    return out.text;
}

void help_add_wrapped(struct buf *out, const char *text, int indent)
{
    strings words = text_split(out->arena, text, " \n");
    int column = indent;
    vec_each (word, &words) {
        int length = (int)strlen(word);
        if (column > indent && column + 1 + length > WIDTH) {
            buf_printf(out, "\n%*s", indent, "");
            column = indent;
        }
        buf_printf(out, "%s%s", column > indent ? " " : "", word);
        column += length + (column > indent);
    }
    buf_add_char(out, '\n');
}

static void add_entry(struct buf *out, const char *term, const char *text, int column)
{
    if ((int)strlen(term) + 4 > column)
        buf_printf(out, "  %s\n%*s", term, column, "");
    else
        buf_printf(out, "  %-*s", column - 2, term);
    help_add_wrapped(out, text, column);
}

static void add_examples(struct buf *out, const struct command *command, size_t most)
{
    for (size_t i = 0; i < most && command->examples[i].line; i++)
        buf_printf(out, "  # %s\n  dbt-workflow %s\n", command->examples[i].purpose,
                   command->examples[i].line);
}

static void add_option(struct buf *out, const struct command *command, const struct option *option)
{
    struct buf text = buf_new(out->arena);
    strings variables = option_variables(out->arena, option);
    buf_add(&text, option->help);
    if (option->default_value)
        buf_printf(&text, " (default %s)", option->default_value);
    if (variables.count > 0)
        buf_printf(&text, " [$%s]", variables.items[variables.count - 1]);
    add_entry(out, help_flags(out->arena, command, option), text.text, OPTION_COLUMN);
}

char *help_overview(struct arena *arena)
{
    struct buf out = buf_new(arena);
    command_list list = help_commands(arena);
    buf_printf(&out, "%s.\n\nUsage: dbt-workflow COMMAND [OPTIONS]\n", program_summary);
    buf_add(&out, "       dbt-workflow --version\n\nCommands:\n");
    vec_each (command, &list)
        add_entry(&out, command->name, command->summary, COMMAND_COLUMN);
    buf_add(&out, "\nExamples:\n");
    for (size_t i = 0; i < 2 && i < list.count; i++)
        add_examples(&out, list.items[i], 2);
    buf_add(&out, "\nExit codes:\n");
    for (size_t code = 0; code < COUNT_OF(exit_meanings); code++)
        add_entry(&out, arena_printf(arena, "%zu %s", code, exit_meanings[code].outcome),
                  exit_meanings[code].meaning, COMMAND_COLUMN);
    buf_add(&out, "\nSee dbt-workflow COMMAND --help for a command's options.\n");
    return out.text;
}

char *help_command(struct arena *arena, const struct command *command)
{
    struct buf out = buf_new(arena);
    buf_printf(&out, "%s.\n\nUsage: dbt-workflow %s %s [OPTIONS]\n", command->summary,
               command->name, command->arguments);
    if (command->description) {
        buf_add_char(&out, '\n');
        help_add_wrapped(&out, command->description, 0);
    }
    buf_add(&out, "\nExamples:\n");
    add_examples(&out, command, COUNT_OF(command->examples));
    const char *section = NULL;
    option_each (option, command_options(command)) {
        if (section != option_section(option)) {
            section = option_section(option);
            buf_printf(&out, "\n%s:\n", section);
        }
        add_option(&out, command, option);
    }
    return out.text;
}
