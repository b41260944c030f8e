/* A command is one file: orchestrator/commands/NAME.c defines `const struct command command_NAME`
 * (map_columns.c defines command_map_columns), and the build lists them in `commands`.
 *
 *     const struct command command_undo = {
 *         .name = "undo",
 *         .arguments = "[DIR]",
 *         .summary = "Take back the last run's edits and rebuild",
 *         .examples = {{"undo shop", "Restore the files that step8 changed in shop"}},
 *         .options = OPTIONS_CONNECT | OPTIONS_DBT | OPTION(FULL_REFRESH),
 *         .run = run,
 *     };
 */
#pragma once

#include "orchestrator/cli/options.h"

enum exit_code { EXIT_PASS, EXIT_FAIL, EXIT_ERROR, EXIT_INCOMPLETE };

#define OPTIONS_STATE (OPTION(STATE) | OPTION(DEFER) | OPTION(DEFER_STATE) | OPTION(FAVOR_STATE))
/* Opening a project and querying its warehouse from a worker. */
#define OPTIONS_CONNECT                                                                            \
    (OPTION(TARGET) | OPTION(PROFILES_DIR) | OPTION(PROFILE) | OPTION(VARS) |                      \
     OPTION(TARGET_PATH) | OPTION(GATE_TIMEOUT) | OPTION(QUERY_TIMEOUT) | OPTION(MAX_BYTES) |      \
     OPTION(WORKER_TIMEOUT) | OPTION(NO_SANDBOX) | OPTIONS_STATE)
#define OPTIONS_DBT (OPTION(DBT_COMMAND) | OPTION(DBT_TIMEOUT))
/* Which models to check, and against what. */
#define OPTIONS_SCOPE                                                                              \
    (OPTION(SELECT) | OPTION(EXCLUDE) | OPTION(SELECTOR) | OPTION(BASE) | OPTION(TASK) |           \
     OPTION(DOMAIN) | OPTION(VOCABULARY) | OPTION(SPEC))
#define OPTIONS_LLM                                                                                \
    (OPTION(LLM) | OPTION(LLM_MODEL) | OPTION(LLM_URL) | OPTION(LLM_NO_ROWS) |                     \
     OPTION(LLM_BUDGET) | OPTION(LLM_REPLY_TOKENS) | OPTION(LLM_TIMEOUT) | OPTION(LLM_RATE))
#define OPTIONS_BATCH                                                                              \
    (OPTION(PROJECTS_FROM) | OPTION(JOBS) | OPTION(SHARD) | OPTION(PROJECT_TIMEOUT))

struct example {
    const char *line; /* what follows "dbt-workflow " */
    const char *purpose;
};

struct command {
    /* One that starts with "__" is hidden. It needs only `run`, and gets the default options. */
    const char *name;
    /* Such as "[DIR...]", "DIR MODEL...", "DIR [MODEL]" or "FILE...". The parser enforces it. */
    const char *arguments;
    const char *summary;     /* one line, with no full stop */
    const char *description; /* optional: a paragraph, which help wraps */
    struct example examples[6];
    option_set options;  /* --verbose and --quiet are always taken */
    const char *formats; /* such as "text|json", when it has only some of --format's */
    /* Gives the exit code, or -1 to have `err` printed and exit with EXIT_ERROR. */
    int (*run)(struct error *err, struct arena *arena, const struct options *options);
    /* For a command that takes many projects: one project's entry of the result object. */
    cJSON *(*run_project)(struct arena *arena, const struct options *options, const char *dir);
};

/* Sorted by file name; ends with NULL. */
extern const struct command *const commands[];

/* This program's version, such as "0.1.0". */
extern const char program_version[];

/* NULL, with a suggestion, when there is no such command. */
const struct command *command_find(struct error *err, struct arena *arena, const char *name);
bool command_hidden(const struct command *command);
option_set command_options(const struct command *command);
