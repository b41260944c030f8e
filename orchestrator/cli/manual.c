#include "orchestrator/cli/manual.h"

#include "lib/base/buf.h"
#include "orchestrator/cli/help.h"

static const char PRECEDENCE[] =
    "Flags win over variables, and those over the project's dbt-workflow.yml. An empty variable "
    "counts as unset. TIME is seconds, or a number with a unit: 500ms, 30s, 5m, 2h. An option "
    "marked ... takes several values, up to the next flag or a folder of projects.";

static strings flags_of(struct arena *arena, const struct command *command, const char *format)
{
    strings flags = {0};
    option_each (option, command_options(command))
        vec_push(arena, &flags, arena_printf(arena, "%s--%s%s", format, option->name, format));
    return flags;
}

static void roff_line(struct buf *out, const char *macro, const char *text)
{
    buf_add(out, macro);
    if (*text == '.')
        buf_add(out, "\\&");
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '\'' ? "\\(aq"
                             : *text == '"'  ? "\\(dq"
                             : *text == '\n' ? " "
                                             : NULL;
        if (escape)
            buf_add(out, escape);
        else
            buf_add_char(out, *text);
    }
    buf_add_char(out, '\n');
}

static void roff_command(struct buf *out, const struct command *command)
{
    struct arena *arena = out->arena;
    strings flags = flags_of(arena, command, "");
    roff_line(out, ".SS ", arena_printf(arena, "%s %s", command->name, command->arguments));
    roff_line(out, "", arena_printf(arena, "%s.", command->summary));
    if (command->description)
        roff_line(out, "", command->description);
    roff_line(out, ".PP\nOptions: ", strings_join(arena, &flags, ", "));
    for (size_t i = 0; i < COUNT_OF(command->examples) && command->examples[i].line; i++) {
        roff_line(out, ".TP\n.B dbt\\-workflow ", command->examples[i].line);
        roff_line(out, "", command->examples[i].purpose);
    }
}

static void roff_option(struct buf *out, const struct option *option)
{
    struct arena *arena = out->arena;
    strings variables = option_variables(arena, option);
    if (option->section)
        roff_line(out, ".SS ", option->section);
    roff_line(out, ".TP\n.B ", help_flags(arena, NULL, option));
    roff_line(out, "", arena_printf(arena, "%s.", option->help));
    if (option->default_value)
        roff_line(out, "Default: ", arena_printf(arena, "%s.", option->default_value));
    if (variables.count > 0)
        buf_printf(out, "Variable: %s.\n", strings_join(arena, &variables, " or "));
    if (option->sources & FROM_SETTINGS)
        buf_add(out, "Also a key of dbt\\-workflow.yml.\n");
}

char *manual_roff(struct arena *arena)
{
    struct buf out = buf_new(arena);
    command_list list = help_commands(arena);
    buf_printf(&out, ".TH DBT\\-WORKFLOW 1 \"\" \"dbt\\-workflow %s\" \"User Commands\"\n",
               program_version);
    roff_line(&out, ".nh\n.ad l\n.SH NAME\ndbt\\-workflow \\- ", program_summary);
    buf_add(&out, ".SH SYNOPSIS\n.B dbt\\-workflow\nCOMMAND [ARGUMENTS] [OPTIONS]\n.SH COMMANDS\n");
    vec_each (command, &list)
        roff_command(&out, command);
    roff_line(&out, ".SH OPTIONS\n", PRECEDENCE);
    option_each (option, OPTIONS_ALL)
        roff_option(&out, option);
    buf_add(&out, ".SH EXIT STATUS\n");
    for (size_t code = 0; code < COUNT_OF(exit_meanings); code++)
        buf_printf(&out, ".TP\n.B %zu (%s)\n%s.\n", code, exit_meanings[code].outcome,
                   exit_meanings[code].meaning);
    buf_add(&out,
            ".SH FILES\n.TP\n.B dbt\\-workflow.yml\nOptional settings, in the project.\n"
            ".TP\n.B .dbt\\-workflow/\nRun state, in the project. It ignores itself in git.\n");
    return out.text;
}

static void markdown_command(struct buf *out, const struct command *command)
{
    strings flags = flags_of(out->arena, command, "`");
    buf_printf(out, "\n## %s\n\n`dbt-workflow %s %s`\n\n%s.", command->name, command->name,
               command->arguments, command->summary);
    if (command->description)
        buf_printf(out, " %s", command->description);
    buf_add(out, "\n\n```sh\n");
    for (size_t i = 0; i < COUNT_OF(command->examples) && command->examples[i].line; i++)
        buf_printf(out, "# %s\ndbt-workflow %s\n", command->examples[i].purpose,
                   command->examples[i].line);
    buf_printf(out, "```\n\nOptions: %s.\n", strings_join(out->arena, &flags, ", "));
}

static void markdown_option(struct buf *out, const struct option *option)
{
    strings variables = option_variables(out->arena, option);
    if (option->section)
        buf_printf(out,
                   "\n### %s\n\n| Option | Meaning | Default | Also set by |\n|---|---|---|---|\n",
                   option->section);
    buf_add(out, "| `");
    for (const char *c = help_flags(out->arena, NULL, option); *c; c++)
        buf_printf(out, "%s%c", *c == '|' ? "\\" : "", *c);
    buf_printf(out, "` | %s | %s | ", option->help,
               option->default_value ? option->default_value : "");
    if (variables.count > 0)
        buf_printf(out, "`%s`", strings_join(out->arena, &variables, "`, `"));
    buf_add(out,
            option->sources & FROM_SETTINGS ? ", [settings](first-run.md#settings) |\n" : " |\n");
}

char *manual_markdown(struct arena *arena)
{
    struct buf out = buf_new(arena);
    command_list list = help_commands(arena);
    buf_add(&out, "<!-- Written by `make docs` from orchestrator/cli/option_table.c and "
                  "orchestrator/commands/. -->\n# Commands\n\n| Command | Does |\n|---|---|\n");
    vec_each (command, &list)
        buf_printf(&out, "| [`%s %s`](#%s) | %s |\n", command->name, command->arguments,
                   command->name, command->summary);
    buf_add(&out, "\nAn absent `DIR` is `$DBT_PROJECT_DIR`, or else the working directory.\n"
                  "\n| Exit | `outcome` | Meaning |\n|---|---|---|\n");
    for (size_t code = 0; code < COUNT_OF(exit_meanings); code++)
        buf_printf(&out, "| %zu | `%s` | %s |\n", code, exit_meanings[code].outcome,
                   exit_meanings[code].meaning);
    vec_each (command, &list)
        markdown_command(&out, command);
    buf_printf(&out, "\n## Options\n\n%s\n", PRECEDENCE);
    option_each (option, OPTIONS_ALL)
        markdown_option(&out, option);
    return out.text;
}
