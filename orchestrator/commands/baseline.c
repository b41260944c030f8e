#include <stdio.h>

#include "agents/findings/finding.h"
#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "lib/dbt/project.h"
#include "orchestrator/batch/batch.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/loop/project.h"
#include "orchestrator/report/report.h"
#include "orchestrator/report/result.h"
#include "state/baseline.h"

struct tally {
    size_t added, kept, pruned, skipped;
};

/* A table that is missing or broken is a state of the warehouse, and no finding to live with. */
static bool can_be_known(const char *check, const cJSON *finding)
{
    return (status_of(finding) == STATUS_WARN || status_of(finding) == STATUS_FAIL) &&
           !text_equal(check, "build") && !json_is(finding, "kind", "missing-table");
}

static struct tally update(struct arena *arena, struct baseline *baseline, const cJSON *project,
                           bool covers_all)
{
    struct tally tally = {0};
    struct map results = {0}, found = {0};
    size_t before = baseline->list.count;
    json_each (result, json_get(project, "results")) {
        const char *model = json_text_or(result, "model", ""),
                   *check = json_text_or(result, "check", "");
        map_put(arena, &results, arena_printf(arena, "%s %s", model, check), result);
        tally.skipped += status_of(result) == STATUS_SKIP;
        json_each (finding, json_get(result, "findings")) {
            map_put(arena, &found, json_text_or(finding, "id", ""), finding);
            if (can_be_known(check, finding))
                baseline_add(arena, baseline, model, check, finding);
        }
    }
    vec_each (known, &baseline->list) {
        const cJSON *result =
            map_get(&results, arena_printf(arena, "%s %s", known->model, known->check));
        known->is_gone =
            !map_get(&found, known->id) && (result ? status_of(result) != STATUS_SKIP : covers_all);
        tally.pruned += known->is_gone;
    }
    tally.added = baseline->list.count - before;
    tally.kept = before - tally.pruned;
    return tally;
}

static int run(struct error *err, struct arena *arena, const struct options *given)
{
    struct options options = *given;
    bool covers_all = !options.select.count && !options.exclude.count;
    if (!options.select.count)
        vec_push(arena, &options.select, "*");
    options.given |= OPTION(SELECT) | OPTION(EXCLUDE);
    const cJSON *result = batch_run(err, arena, &options);
    if (!result)
        return -1;
    if (result_exit_code(result) == EXIT_ERROR)
        return report_print(err, result, "text", false) < 0 ? -1 : EXIT_ERROR;
    size_t skipped = 0;
    json_each (project, json_get(result, "projects")) {
        struct baseline baseline;
        const char *dir = dbt_project_find(err, arena, json_text(project, "dir"));
        if (!dir || baseline_read(&baseline, err, arena, dir) < 0)
            return -1;
        struct tally tally = update(arena, &baseline, project, covers_all);
        if (baseline_write(err, arena, &baseline, dir) < 0)
            return -1;
        printf("%s/" BASELINE_FILE ": %zu added, %zu kept, %zu pruned\n",
               escape_terminal(arena, json_text(project, "dir")), tally.added, tally.kept,
               tally.pruned);
        skipped += tally.skipped;
    }
    if (skipped)
        printf("%zu checks could not run, and keep what was known of them. `verify` says why.\n",
               skipped);
    return skipped ? EXIT_INCOMPLETE : EXIT_PASS;
}

const struct command command_baseline = {
    .name = "baseline",
    .arguments = "[DIR...]",
    .summary = "Record today's findings, so that later runs show only new ones",
    .description =
        "Checks every model as if it were new, and writes " BASELINE_FILE ", for you to commit. A "
        "known finding leaves its check at PASS and is never repaired, until it gets worse. "
        "Running "
        "this again adds what is new, and prunes what is gone.",
    .examples = {{"baseline", "Put aside all that this project has now"},
                 {"baseline -s legacy", "The same for the models of one folder"}},
    .options = OPTIONS_SCOPE | OPTIONS_CONNECT | OPTIONS_DBT | OPTIONS_BATCH,
    .run = run,
    .run_project = project_verify,
};
