#include "orchestrator/batch/batch.h"
#include "orchestrator/batch/interactive.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/loop/project.h"

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    return (options->interactive ? interactive_command : batch_command)(err, arena, options);
}

const struct command command_step8 = {
    .name = "step8",
    .arguments = "[DIR...]",
    .summary = "Verify the built models, repair what fails, rebuild, and verify again",
    .description =
        "It makes the proven repairs, and shows the others as suggestions for --accept. Each edit "
        "is recorded in technical_spec.md before the "
        "SQL changes, and is taken back if it does harm or no good. Several folders, or a "
        "folder with projects below it, make a batch.",
    .examples = {{"step8", "Check this project, and repair the models that you changed"},
                 {"step8 shop --dry-run", "Show the diffs, and change nothing"},
                 {"step8 --accept f-3k9xq2mb,value.2",
                  "Also make one finding's suggestion, and one check's"},
                 {"step8 -s orders+ --domain ecommerce",
                  "Repair orders and all below it, with revenue rules"},
                 {"step8 --llm anthropic --task 'Add monthly revenue'",
                  "Let an LLM judge, and repair what rules cannot"},
                 {"step8 projects/ --jobs 8 --format html > report.html",
                  "Every project below a folder"}},
    .options = OPTIONS_SCOPE | OPTIONS_CONNECT | OPTIONS_DBT | OPTIONS_LLM | OPTIONS_BATCH |
               OPTION(LLM_ATTEMPTS) | OPTION(DRY_RUN) | OPTION(MAX_ROUNDS) | OPTION(FULL_REFRESH) |
               OPTION(ACCEPT) | OPTION(INTERACTIVE) | OPTION(NO_CACHE) | OPTION(FORMAT),
    .run = run,
    .run_project = project_step8,
};
