/* What to have dbt build, and what must never be built again. */
#include "orchestrator/loop/rebuild.h"
#include "agents/facts/compare.h"
#include "agents/findings/finding.h"
#include "agents/proof/data_tests.h"
#include "lib/base/text.h"
#include "orchestrator/report/progress.h"

static bool keeps_history(const struct dbt_node *node)
{
    return node->kind == DBT_SNAPSHOT ||
           (node->kind == DBT_MODEL && !TEXT_IS_ANY(node->materialized, "table", "view",
                                                    "ephemeral", "external", "materialized_view"));
}

const char *run_rebuild_objection(struct run *run, struct workspace *workspace,
                                  const struct dbt_node *node)
{
    const struct relation *relation = workspace_relation(workspace, node);
    bool allowed = run->session->options.full_refresh;
    if (node->kind == DBT_SNAPSHOT)
        return allowed ? NULL : "it is a snapshot, which only --full-refresh may touch";
    if (!relation || relation->is_view)
        return NULL;
    if (keeps_history(node) && !allowed)
        return "it is incremental, and rebuilding it needs --full-refresh, which may lose its "
               "history";
    struct error ignored;
    const struct record *record = run_record(&ignored, run, node);
    if (record && !json_is(record->brief, "change", dbt_change_name(DBT_UNTOUCHED)))
        return NULL;
    struct arena *arena = arena_new();
    struct subject *subject = subject_open(&ignored, arena, workspace, node);
    struct sql *sql = subject && subject->code ? subject_sql(&ignored, subject) : NULL;
    bool is_volatile = sql && sql_has_volatile_keys(arena, sql);
    arena_free(arena);
    return is_volatile ? "a rebuild would give its rows other keys, which other tables hold" : NULL;
}

static int leave_stale(struct error *err, struct run *run, const struct dbt_node *node,
                       const char *objection)
{
    struct record *record = run_record(err, run, node);
    if (record)
        json_put_text(record->brief, "left_stale",
                      arena_printf(run->arena,
                                   "what it reads has been rebuilt, and it is now stale: %s",
                                   objection));
    return record ? 0 : -1;
}

static int add_dependents(strings *ids, struct error *err, struct run *run,
                          struct workspace *workspace, const dbt_nodes *changed)
{
    struct map renewed = {0};
    vec_each (node, changed)
        map_put(workspace->arena, &renewed, node->id, node);
    dbt_nodes descendants = manifest_descendants(workspace->arena, run->session->manifest, changed);
    vec_each (node, &descendants) {
        bool reads_renewed = false;
        vec_each (parent, &node->parents)
            reads_renewed |= map_get(&renewed, parent->id) != NULL;
        /* One that dbt failed on has no table, and may build now that its parent has changed. */
        const struct record *record = map_get(&run->records_by_id, node->id);
        bool is_wanted = workspace_relation(workspace, node) || dbt_node_is(node, "ephemeral") ||
                         (record && text_equal(record->state, "broken") && !node->compile_error);
        if (!reads_renewed || !is_wanted || map_get(&renewed, node->id) ||
            (node->kind != DBT_MODEL && node->kind != DBT_SNAPSHOT))
            continue;
        const char *objection = run_rebuild_objection(run, workspace, node);
        if (objection && leave_stale(err, run, node, objection) < 0)
            return -1;
        if (objection)
            continue;
        map_put(workspace->arena, &renewed, node->id, node);
        vec_push(run->arena, ids, arena_strdup(run->arena, node->id));
    }
    return 0;
}

int run_plan_rebuild(strings *ids, struct error *err, struct run *run, const records *edited)
{
    struct arena *arena = arena_new();
    struct workspace *workspace = run_workspace(err, arena, run);
    dbt_nodes nodes = {0};
    *ids = (strings){0};
    vec_each (record, edited) {
        vec_push(arena, &nodes, run_node(run, record));
        vec_push(run->arena, ids, record->id);
    }
    int rc = workspace ? add_dependents(ids, err, run, workspace, &nodes) : -1;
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
    }
    if (!record || outcome->status == DBT_SKIPPED)
        return 0;
    cJSON_DeleteItemFromObject(record->brief, "build_error");
    if (outcome->status == DBT_ERROR)
        json_put_text(record->brief, "build_error", outcome->message);
    if (record->selected)
        return 0;
    record->results = json_array(run->arena);
    if (outcome->status == DBT_ERROR) {
        cJSON *findings = cJSON_CreateArray();
        finding_build_error(findings, run->arena, outcome->message);
        results_put(record->results, outcome->node->name, "build", findings);
    }
    return 0;
}

static bool is_inspected(const struct record *record)
{
    return record->selected || (record->tests_only && !json_get(record->brief, "build_error"));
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
    vec_each (node, nodes)
        vec_push(arena, &descendants, node);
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
    progress_say("dbt builds %s%s", nodes.count ? nodes.items[0]->name : "nothing",
                 nodes.count > 1 ? arena_printf(arena, " and %zu more", nodes.count - 1) : "");
    session_disconnect(session);
    dbt_outcomes outcomes;
    if (dbt_build(&outcomes, err, arena, session->dbt, &nodes, session->options.full_refresh) < 0)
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

static bool wants_building(const struct run *run, const struct record *record)
{
    const struct dbt_node *node = run_node(run, record);
    if (!record->selected || record->build_tried || !node || node->compile_error || !record->state)
        return false;
    if (text_equal(record->state, "missing"))
        return !dbt_node_waiver(node, "structure.1");
    return text_equal(record->state, "broken") ||
           (text_equal(record->state, "stale") && json_true(record->brief, "in_scope"));
}

/* Only what they read directly or through other missing nodes: an existing table stands as it is.
 */
static void add_missing_inputs(strings *ids, struct run *run, struct workspace *workspace,
                               dbt_nodes nodes)
{
    struct map listed = {0};
    vec_each (id, ids)
        map_put(workspace->arena, &listed, id, id);
    vec_each (node, &nodes) {
        dbt_nodes inputs = upstream_relations(workspace->arena, node);
        vec_each (input, &inputs) {
            if (input->kind == DBT_SOURCE || map_get(&listed, input->id) ||
                workspace_relation(workspace, input) ||
                run_rebuild_objection(run, workspace, input))
                continue;
            map_put(workspace->arena, &listed, input->id, input);
            vec_push(workspace->arena, &nodes, input);
            vec_push(run->arena, ids, arena_strdup(run->arena, input->id));
        }
    }
}

static int plan_gate(strings *ids, struct error *err, struct arena *arena, struct run *run)
{
    struct workspace *workspace = NULL;
    dbt_nodes wanted = {0}, replaced = {0};
    vec_each (record, &run->records) {
        if (!wants_building(run, record))
            continue;
        if (!workspace && !(workspace = run_workspace(err, arena, run)))
            return -1;
        struct dbt_node *node = run_node(run, record);
        const char *objection = run_rebuild_objection(run, workspace, node);
        record->build_tried = true;
        if (objection) {
            run_note(run, "%s is stale and was not rebuilt: %s", node->name, objection);
            continue;
        }
        vec_push(arena, &wanted, node);
        vec_push(run->arena, ids, record->id);
        if (workspace_relation(workspace, node))
            vec_push(arena, &replaced, node);
    }
    if (!wanted.count)
        return 0;
    strings dependents = {0};
    if (add_dependents(&dependents, err, run, workspace, &replaced) < 0)
        return -1;
    vec_each (id, &dependents)
        strings_add_once(run->arena, ids, id);
    add_missing_inputs(ids, run, workspace, wanted);
    return 0;
}

static void record_built_tables(struct run *run, const records *missing)
{
    vec_each (record, missing) {
        const struct dbt_node *node = run_node(run, record);
        if (!node || !text_equal(record->state, "current") || dbt_node_is(node, "ephemeral"))
            continue;
        cJSON *fix = json_put_object(json_list(run->project, "fixes"), NULL);
        json_put_text(fix, "model", node->name);
        json_put_text(fix, "check", "structure.1");
        json_put_text(fix, "by", "rule");
        json_put_text(fix, "summary", "build the missing table");
        json_put_int(fix, "round", run->round);
        json_put_int(fix, "rows_after", record->rows);
    }
}

int run_build_gate(struct error *err, struct run *run)
{
    struct arena *arena = arena_new();
    strings ids = {0};
    records missing = {0};
    vec_each (record, &run->records)
        if (text_equal(record->state, "missing"))
            vec_push(run->arena, &missing, record);
    int rc = plan_gate(&ids, err, arena, run);
    arena_free(arena);
    if (rc < 0 || !ids.count)
        return rc;
    if (run_rebuild(err, run, &ids) < 0)
        return -1;
    record_built_tables(run, &missing);
    return 0;
}

const char *run_repair_objection(struct run *run, struct workspace *workspace,
                                 const struct revision *revision)
{
    return run_rebuild_objection(run, workspace, run_node(run, revision->record));
}

int run_plan_repairs(strings *ids, struct error *err, struct run *run, const revisions *list)
{
    records edited = {0};
    vec_each (revision, list)
        vec_push(run->arena, &edited, revision->record);
    *ids = (strings){0};
    return run->journal ? run_plan_rebuild(ids, err, run, &edited) : 0;
}

int run_rebuild_as_before(struct error *err, struct run *run, const strings *ids)
{
    return run_rebuild(err, run, ids);
}
