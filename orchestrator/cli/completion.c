#include "orchestrator/cli/completion.h"

#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "orchestrator/cli/help.h"

/* "a b c" */
static const char *choices(struct arena *arena, const struct command *command,
                           const struct option *option)
{
    strings words = text_split(arena, help_placeholder(command, option), "|");
    return strings_join(arena, &words, " ");
}

static bool takes_files(const struct command *command)
{
    return strstr(command->arguments, "FILE");
}

/* For the inside of single quotes, in any of the shells. Puts a backslash before `special`. */
static const char *quoted(struct arena *arena, const char *text, const char *special)
{
    struct buf out = buf_new(arena);
    for (; *text; text++) {
        if (*text == '\'')
            buf_add(&out, "'\\''");
        else
            buf_printf(&out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
    return out.text;
}

static const char *bash_value_action(struct arena *arena, const struct command *command,
                                     const struct option *option)
{
    if (option->kind == VALUE_CHOICE)
        return arena_printf(arena, "-W '%s'", choices(arena, command, option));
    return option->kind == VALUE_FILE ? "-f" : option->kind == VALUE_FOLDER ? "-d" : "-W ''";
}

static void bash_command(struct buf *out, const struct command *command)
{
    strings names = option_names(out->arena, command_options(command));
    buf_printf(out, "    %s)\n        case $previous in\n", command->name);
    option_each (option, command_options(command)) {
        if (option->kind == VALUE_SWITCH)
            continue;
        buf_printf(out, "        --%s", option->name);
        if (option->letter)
            buf_printf(out, " | -%c", option->letter);
        buf_printf(out, ") how=(%s) ;;\n", bash_value_action(out->arena, command, option));
    }
    buf_printf(out, "        *) [[ $word == -* ]] && how=(-W '--help --%s') || how=(%s) ;;\n",
               strings_join(out->arena, &names, " --"), takes_files(command) ? "-f" : "-d");
    buf_add(out, "        esac ;;\n");
}

char *completion_bash(struct arena *arena)
{
    struct buf out = buf_new(arena);
    command_list list = help_commands(arena);
    buf_add(&out, "_dbt_workflow() {\n"
                  "    local word=$2 previous=$3 command= how\n"
                  "    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n"
                  "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                  "    case $command in\n");
    vec_each (command, &list)
        bash_command(&out, command);
    buf_add(&out, "    *) how=(-W '--help --version");
    vec_each (command, &list)
        buf_printf(&out, " %s", command->name);
    buf_add(&out, "') ;;\n    esac\n"
                  "    [[ ${how[0]} == -W ]] || compopt -o filenames 2>/dev/null\n"
                  "    mapfile -t COMPREPLY < <(compgen \"${how[@]}\" -- \"$word\")\n"
                  "}\ncomplete -F _dbt_workflow dbt-workflow\n");
    return out.text;
}

static void zsh_option(struct buf *out, const struct command *command, const struct option *option)
{
    buf_printf(out, "        '%s'", option->kind == VALUE_LIST ? "*" : "");
    if (option->letter)
        buf_printf(out, "{-%c,--%s}", option->letter, option->name);
    else
        buf_printf(out, "--%s", option->name);
    buf_printf(out, "'[%s]", quoted(out->arena, option->help, "[]:\\"));
    if (option->kind == VALUE_CHOICE)
        buf_printf(out, ":value:(%s)", choices(out->arena, command, option));
    else if (option->kind == VALUE_FILE || option->kind == VALUE_FOLDER)
        buf_printf(out, ":path:_files%s", option->kind == VALUE_FOLDER ? " -/" : "");
    else if (option->kind != VALUE_SWITCH)
        buf_printf(out, ":%s: ", option->placeholder);
    buf_add(out, "' \\\n");
}

char *completion_zsh(struct arena *arena)
{
    struct buf out = buf_new(arena);
    command_list list = help_commands(arena);
    buf_add(&out, "#compdef dbt-workflow\nif ((CURRENT == 2)); then\n    local -a known=(\n");
    vec_each (command, &list)
        buf_printf(&out, "        '%s:%s'\n", command->name, quoted(arena, command->summary, ""));
    buf_add(&out, "    )\n    _describe command known\n    return\nfi\n"
                  "shift words\n((CURRENT--))\ncase $words[1] in\n");
    vec_each (command, &list) {
        buf_printf(&out, "%s)\n    _arguments \\\n", command->name);
        option_each (option, command_options(command))
            zsh_option(&out, command, option);
        buf_printf(&out, "        '*:path:_files%s' ;;\n", takes_files(command) ? "" : " -/");
    }
    buf_add(&out, "esac\n");
    return out.text;
}

static void fish_option(struct buf *out, const struct command *command, const struct option *option)
{
    buf_printf(out, "complete -c dbt-workflow -n '__fish_seen_subcommand_from %s' -l %s",
               command->name, option->name);
    if (option->letter)
        buf_printf(out, " -s %c", option->letter);
    if (option->kind == VALUE_CHOICE)
        buf_printf(out, " -x -a '%s'", choices(out->arena, command, option));
    else if (option->kind != VALUE_SWITCH)
        buf_add(out, option->kind == VALUE_FILE || option->kind == VALUE_FOLDER ? " -r" : " -x");
    buf_printf(out, " -d '%s'\n", quoted(out->arena, option->help, "\\"));
}

char *completion_fish(struct arena *arena)
{
    struct buf out = buf_new(arena);
    command_list list = help_commands(arena);
    vec_each (command, &list) {
        buf_printf(&out, "complete -c dbt-workflow -n __fish_use_subcommand -f -a %s -d '%s'\n",
                   command->name, quoted(arena, command->summary, "\\"));
        option_each (option, command_options(command))
            fish_option(&out, command, option);
    }
    return out.text;
}
