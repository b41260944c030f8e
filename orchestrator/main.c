#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/text.h"
#include "orchestrator/cli/help.h"
#include "orchestrator/cli/parse.h"
#include "orchestrator/report/progress.h"

static int print_help(struct error *err, struct arena *arena, const char *topic)
{
    const struct command *command = topic ? command_find(err, arena, topic) : NULL;
    if (topic && !command)
        return -1;
    bool listed = command && !command_hidden(command);
    fputs(listed ? help_command(arena, command) : help_overview(arena), stdout);
    return EXIT_PASS;
}

static int run(struct error *err, struct arena *arena, const char *const *words)
{
    const char *name = words[0];
    if (!name) {
        fputs(help_overview(arena), stderr);
        return EXIT_ERROR;
    }
    if (TEXT_IS_ANY(name, "help", "--help", "-h"))
        return print_help(err, arena, parse_asks_for_help(words + 1) ? NULL : words[1]);
    if (TEXT_IS_ANY(name, "version", "--version") || text_equal(name, "-V")) {
        printf("dbt-workflow %s\n", program_version);
        return EXIT_PASS;
    }
    if (parse_asks_for_help(words + 1))
        return print_help(err, arena, name);
    const struct command *command = command_find(err, arena, name);
    struct options options;
    if (!command || parse_command_line(&options, err, arena, command, words + 1) < 0)
        return -1;
    progress_mute(options.quiet);
    return command->run(err, arena, &options);
}

int main(int argc, char **argv)
{
    /* A child that has died, or a full disk, is an error to report and not a reason to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    struct arena *arena = arena_new();
    struct error err = {0};
    int code = run(&err, arena, (const char *const *)argv + (argc > 0));
    if (code >= 0 && (fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
        code = error_set(&err, "cannot write to stdout: %s", strerror(errno));
    if (code < 0)
        progress_error(&err);
    arena_free(arena);
    return code < 0 ? EXIT_ERROR : code;
}
