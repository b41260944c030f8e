#include "orchestrator/report/report.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/report/merge.h"

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    cJSON *result = report_merge_files(err, arena, &options->arguments);
    if (!result || report_print(err, result, options->format, options->verbose) < 0)
        return -1;
    return result_exit_code(result);
}

const struct command command_report = {
    .name = "report",
    .arguments = "FILE...",
    .summary = "Merge saved JSON reports, and render them in any format",
    .description = "Exits with the worst outcome among them. A shard whose file is missing makes "
                   "the result incomplete.",
    .examples = {{"report shard-*.json --format html > report.html", "One page for a whole batch"},
                 {"report run.json -v", "Every check of a saved run"}},
    .options = OPTION(FORMAT),
    .run = run,
};
