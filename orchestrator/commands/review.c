#include "orchestrator/report/review.h"
#include "orchestrator/batch/batch.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/report/github.h"
#include "orchestrator/report/progress.h"
#include "orchestrator/report/report.h"
#include "orchestrator/session/conceal.h"
#include "orchestrator/session/review.h"

static cJSON *run_project(struct arena *arena, const struct options *options, const char *dir)
{
    cJSON *project = result_add_project(result_new(arena, "review"), dir);
    struct error err;
    struct session *session = session_open(&err, arena, options, dir);
    if (!session || review_project(project, &err, session) < 0)
        result_set_error(project, &err);
    conceal_result(session, project);
    return project;
}

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    struct github github;
    if (!options->manifest != !options->base_manifest) {
        error_set(err, "--manifest and --base-manifest go together");
        return error_hint(err, "Give both, or neither to have dbt compile the two revisions.");
    }
    if (options->github_pr &&
        github_open(&github, err, arena, options->github_repo, options->github_pr) < 0)
        return -1;
    const cJSON *result = batch_run(err, arena, options);
    if (!result || report_print(err, result, options->format, options->verbose) < 0)
        return -1;
    if (options->github_pr) {
        int rc = github_comment(err, arena, &github, review_comment_marker(arena, result),
                                review_comment(arena, result, GITHUB_COMMENT_LIMIT));
        if (rc < 0)
            return -1;
        progress_say(rc == GITHUB_READ_ONLY ? "did not comment on %s#%lld: the token may only "
                                              "read, as for a fork's pull request"
                                            : "commented on %s#%lld",
                     github.repository, (long long)github.pull_request);
    }
    return result_exit_code(result);
}

const struct command command_review = {
    .name = "review",
    .arguments = "[DIR...]",
    .summary = "Show what a change breaks downstream",
    .description =
        "Compares the working tree with the base revision by their compiled SQL and configuration, "
        "and follows each difference through column lineage to the models and exposures that read "
        "it. It needs no built tables and changes none of your files.",
    .examples = {{"review", "Review the branch, and what is not committed yet"},
                 {"review --base main --data", "Compare with main, and run both versions"},
                 {"review --base main --github-pr 42", "Keep one comment on pull request 42"},
                 {"review --fail-on medium", "Exit with 1 on any change of rows or values"}},
    .options = OPTIONS_CONNECT | OPTIONS_DBT | OPTIONS_BATCH | OPTIONS_LLM | OPTION(BASE) |
               OPTION(TASK) | OPTION(DATA) | OPTION(BASE_MANIFEST) | OPTION(MANIFEST) |
               OPTION(GITHUB_PR) | OPTION(GITHUB_REPO) | OPTION(FAIL_ON) | OPTION(FORMAT),
    .run = run,
    .run_project = run_project,
};
