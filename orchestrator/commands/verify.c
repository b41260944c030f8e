#include "orchestrator/batch/batch.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/loop/project.h"

const struct command command_verify = {
    .name = "verify",
    .arguments = "[DIR...]",
    .summary = "Check the built models once, and change nothing",
    .description =
        "Builds nothing and edits nothing. If dbt's artifacts are older than the project's "
        "files, it has dbt compile into .dbt-workflow/.",
    .examples = {{"verify", "Check every model of this project"},
                 {"verify shop -s '*' -v", "Treat every model as new, and show every check"},
                 {"verify --base origin/main --format sarif", "Check a branch, for code scanning"},
                 {"verify --library", "List the verified models and what each stands on"}},
    .options = OPTIONS_SCOPE | OPTIONS_CONNECT | OPTIONS_DBT | OPTIONS_LLM | OPTIONS_BATCH |
               OPTION(NO_CACHE) | OPTION(LIBRARY) | OPTION(FORMAT),
    .run = batch_command,
    .run_project = project_verify,
};
