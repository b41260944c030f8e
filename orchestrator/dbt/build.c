#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/run_results.h"
#include "orchestrator/dbt/abort.h"
#include "orchestrator/dbt/call.h"
#include "orchestrator/dbt/inputs.h"

/* The narrowest verb, since hooks and macros may ask flags.WHICH. */
static const char *verb_for(const dbt_nodes *nodes)
{
    static const char *const verbs[DBT_OTHER + 1] = {
        [DBT_MODEL] = "run", [DBT_SEED] = "seed", [DBT_TEST] = "test", [DBT_UNIT_TEST] = "test"};
    const char *verb = verbs[nodes->items[0]->kind];
    vec_each (node, nodes)
        if (!verb || !text_equal(verbs[node->kind], verb))
            return "build";
    return verb;
}

static enum dbt_status status_of(const char *status)
{
    if (TEXT_IS_ANY(status, "success", "pass", "warn", "no-op", "reused"))
        return DBT_SUCCESS;
    if (text_equal(status, "skipped"))
        return DBT_SKIPPED;
    return text_equal(status, "fail") ? DBT_FAILED : DBT_ERROR;
}

static int report_abort(dbt_outcomes *outcomes, struct error *err, struct arena *arena,
                        const struct dbt *dbt, const dbt_nodes *nodes,
                        const struct dbt_reply *reply)
{
    const char *blamed = dbt_blamed_file(arena, dbt->settings.project, reply->abort);
    if (!blamed)
        return dbt_gave_up(err, reply->abort);
    vec_each (node, nodes) {
        bool is_blamed = node->is_root && text_equal(node->file, blamed);
        if (is_blamed || !dbt_node_is(node, "ephemeral"))
            vec_push(arena, outcomes,
                     (struct dbt_outcome){node, is_blamed ? DBT_ERROR : DBT_SKIPPED, reply->abort});
    }
    return 0;
}

static int report_results(dbt_outcomes *outcomes, struct error *err, struct arena *arena,
                          const dbt_nodes *nodes, const struct dbt_reply *reply)
{
    const struct dbt_run_results *results =
        dbt_run_results_read(err, arena, path_join(arena, reply->target_path, "run_results.json"));
    if (!results)
        return -1;
    vec_each (result, &results->results) {
        if (text_starts_with(result->id, "operation.") && status_of(result->status) == DBT_ERROR &&
            result->message)
            return dbt_gave_up(err, result->message); /* a hook */
    }
    vec_each (node, nodes) {
        if (dbt_node_is(node, "ephemeral"))
            continue;
        const struct dbt_result *result = map_get(&results->by_id, node->id);
        struct dbt_outcome outcome = {node, DBT_SKIPPED, "dbt did not run it"};
        if (result) {
            outcome.status = status_of(result->status);
            outcome.message = result->message ? result->message : result->status;
        }
        vec_push(arena, outcomes, outcome);
    }
    return 0;
}

int dbt_build(dbt_outcomes *outcomes, struct error *err, struct arena *arena, struct dbt *dbt,
              const dbt_nodes *nodes, bool full_refresh)
{
    *outcomes = (dbt_outcomes){0};
    if (!nodes->count)
        return 0; /* to dbt, no selection means everything */
    struct dbt_call call = {.project = dbt->settings.project,
                            .verb = verb_for(nodes),
                            .nodes = nodes,
                            .access = DBT_BUILDS};
    /* Tests get their own folder: a build's results are what shows that its tables are current. */
    bool only_tests = text_equal(call.verb, "test");
    call.folder = only_tests ? "tests" : path_name(DBT_OWN_TARGET);
    call.full_refresh = full_refresh && !only_tests;
    struct inputs inputs;
    struct dbt_reply reply;
    if (inputs_scan(&inputs, err, arena, dbt, call.project) < 0)
        return -1;
    if (!only_tests)
        dbt->built_from = NULL;
    if (!dbt->stamp_before_build)
        dbt->stamp_before_build = arena_strdup(dbt->arena, inputs.stamp);
    if (dbt_call(&reply, err, arena, dbt, &call) < 0)
        return -1;
    if (!only_tests && dbt_deferral_record(err, call.project, &dbt->settings.deferral) < 0)
        return -1;
    if (reply.abort)
        return report_abort(outcomes, err, arena, dbt, nodes, &reply);
    if (!only_tests)
        dbt->built_from = arena_strdup(dbt->arena, inputs.fingerprint);
    return report_results(outcomes, err, arena, nodes, &reply);
}
