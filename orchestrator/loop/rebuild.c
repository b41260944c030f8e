/* A run's builds: it asks for a plan, reports it, has dbt carry it out, and inspects the result. */
#include "orchestrator/loop/rebuild.h"

#include "agents/findings/finding.h"
#include "agents/proof/data_tests.h"

static void forget_refusal(struct run *run, const struct dbt_node *node)
{
    cJSON *list = json_get(run->project, "not_built");
    json_each (entry, list) {
        if (json_is(entry, "model", node->name)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(list, entry));
            return;
        }
    }
}

void run_report_refusal(struct run *run, struct plan_refusal refusal)
{
    forget_refusal(run, refusal.node);
    cJSON *entry = json_put_object(json_list(run->project, "not_built"), NULL);
    json_put_text(entry, "model", refusal.node->name);
    json_put_text(entry, "reason", refusal.reason);
}

static int leave_stale(struct error *err, struct run *run, struct plan_refusal refusal)
{
    run_report_refusal(run, refusal);
    if (!run->journal) {
        run_note(run, "%s would be left stale: %s", refusal.node->name, refusal.reason);
        return 0;
    }
    struct record *record = run_record(err, run, refusal.node);
    if (record)
        record->left_stale = arena_printf(
            run->arena, "what it reads has been rebuilt, and it is now stale: %s", refusal.reason);
    return record ? 0 : -1;
}

static void report_dry_run(struct run *run, const dbt_nodes *builds)
{
    plan_say_would_build(run->arena, run->session, builds);
    vec_each (node, builds) {
        if (dbt_node_is(node, "ephemeral") || map_get(&run->built, node->id))
            continue;
        map_put(run->arena, &run->built, arena_strdup(run->arena, node->id), run);
        json_put_text(json_list(run->project, "would_build"), NULL, node->name);
    }
}

int run_adopt_plan(strings *ids, struct error *err, struct run *run, const struct plan *plan)
{
    *ids = (strings){0};
    vec_each (node, &plan->builds)
        vec_push(run->arena, ids, arena_strdup(run->arena, node->id));
    vec_each (id, &plan->anew)
        strings_add_once(run->arena, &run->anew, arena_strdup(run->arena, id));
    vec_each (refusal, &plan->left_stale)
        if (leave_stale(err, run, refusal) < 0)
            return -1;
    if (!run->journal && ids->count)
        report_dry_run(run, &plan->builds);
    return 0;
}

int run_plan(struct plan *plan, struct error *err, struct arena *arena, struct run *run,
             enum plan_purpose purpose, const plan_wishes *wishes)
{
    cJSON *job = run_job(err, arena, run, &run->records);
    return job ? plan_make(plan, err, arena, run->session, job, purpose, wishes) : -1;
}

static struct plan_wish wish_of(const struct run *run, const struct revision *revision)
{
    return (struct plan_wish){run_node(run, revision->record), revision->after};
}

const char *run_repair_objection(struct run *run, const struct revision *revision)
{
    struct arena *arena = arena_new();
    struct error err;
    struct plan plan;
    struct plan_wish wish = wish_of(run, revision);
    const char *objection = NULL;
    if (run_plan(&plan, &err, arena, run, PLAN_REPAIR, &(plan_wishes){&wish, 1, 1}) < 0)
        objection =
            arena_printf(run->arena, "%s%s%s", err.message, *err.hint ? ". " : "", err.hint);
    else if (plan.withheld.count)
        objection = arena_strdup(run->arena, plan.withheld.items[0].reason);
    arena_free(arena);
    return objection;
}

/* Repairs that were each allowed alone may be withheld together. Such a one is not built, so it
 * mends nothing and is taken back. */
int run_plan_repairs(strings *ids, struct error *err, struct run *run, const revisions *list)
{
    struct arena *arena = arena_new();
    struct plan plan = {0};
    plan_wishes wishes = {0};
    vec_each (revision, list)
        vec_push(arena, &wishes, wish_of(run, revision));
    int rc = run_plan(&plan, err, arena, run, PLAN_REPAIR, &wishes);
    vec_each (refusal, &plan.withheld)
        run_report_refusal(run, refusal);
    if (rc == 0)
        rc = run_adopt_plan(ids, err, run, &plan);
    arena_free(arena);
    return rc;
}

static int take_outcome(struct error *err, struct run *run, const struct dbt_outcome *outcome)
{
    struct record *record = map_get(&run->records_by_id, outcome->node->id);
    if (outcome->status == DBT_ERROR && !(record = run_record(err, run, outcome->node)))
        return -1;
    if (outcome->status == DBT_SUCCESS && !map_get(&run->built, outcome->node->id)) {
        map_put(run->arena, &run->built, arena_strdup(run->arena, outcome->node->id), run);
        json_put_text(json_list(run->project, "built"), NULL, outcome->node->name);
        forget_refusal(run, outcome->node);
    }
    if (!record || outcome->status == DBT_SKIPPED)
        return 0;
    record->build_error = NULL;
    if (outcome->status == DBT_SUCCESS)
        record->left_stale = NULL;
    if (outcome->status == DBT_ERROR)
        record->build_error = arena_strdup(run->arena, outcome->message);
    if (record->selected)
        return 0;
    record->results = (result_list){0};
    if (outcome->status == DBT_ERROR) {
        cJSON *findings = cJSON_CreateArray();
        finding_build_error(findings, run->arena, outcome->message);
        record_add_result(run, record, "build", findings);
    }
    return 0;
}

static bool is_inspected(const struct record *record)
{
    return record->selected || (record->tests_only && !record->build_error);
}

/* These nodes, those below them and those whose tests read them, in the order of the run. */
static records affected_by(struct run *run, struct arena *arena, const dbt_nodes *nodes)
{
    struct map affected = {0};
    dbt_nodes descendants = manifest_descendants(arena, run->session->manifest, nodes);
    vec_each (node, nodes)
        map_put(arena, &affected, node->id, node);
    vec_each (node, &descendants)
        map_put(arena, &affected, node->id, node);
    vec_push_all(arena, &descendants, nodes);
    dbt_nodes testers = data_test_readers(arena, &descendants);
    vec_each (node, &testers)
        map_put(arena, &affected, node->id, node);
    records models = {0};
    vec_each (record, &run->records)
        if (is_inspected(record) && map_get(&affected, record->id))
            vec_push(run->arena, &models, record);
    return models;
}

static int build(records *affected, struct error *err, struct arena *arena, struct run *run,
                 const strings *ids)
{
    struct session *session = run->session;
    dbt_nodes nodes = {0};
    vec_each (id, ids)
        if (manifest_by_id(session->manifest, id))
            vec_push(arena, &nodes, manifest_by_id(session->manifest, id));
    dbt_outcomes outcomes;
    if (plan_build(&outcomes, err, arena, session, &nodes, &run->anew) < 0)
        return -1;
    vec_each (outcome, &outcomes)
        if (take_outcome(err, run, &outcome) < 0)
            return -1;
    *affected = affected_by(run, arena, &nodes);
    return 0;
}

int run_rebuild(struct error *err, struct run *run, const strings *ids)
{
    struct arena *arena = arena_new();
    records affected;
    int rc = build(&affected, err, arena, run, ids);
    arena_free(arena);
    if (rc < 0 || session_refresh(err, run->session) < 0)
        return -1;
    return run_inspect(err, run, &affected);
}
