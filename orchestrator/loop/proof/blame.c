/* A fault is the first model's that has it. Wrong rows flow downstream and fail there too, and a
 * repair in each child would only hide the cause. */
#include "lib/base/text.h"
#include "orchestrator/loop/proof/proof.h"
#include "orchestrator/session/dispatch.h"

struct inquiry {
    struct arena *arena;
    struct run *run;
    const cJSON *graph; /* from the role "origins" */
    const struct finding *symptom;
    struct map visited;
};

/* Whether the rows are wrong, and not merely the way in which the SQL is written. */
static bool spoils_rows(const struct finding *fail)
{
    return !TEXT_IS_ANY(fail->check, "build", "structure.1", "structure.2", "structure.4",
                        "unit-tests", "pin");
}

/* A NULL `column` asks about any wrong rows. */
static bool explains(const struct inquiry *inquiry, const struct dbt_node *node, const char *column)
{
    const struct record *record = map_get(&inquiry->run->records_by_id, node->id);
    finding_list fails =
        record ? findings_with(inquiry->arena, &record->results, STATUS_FAIL) : (finding_list){0};
    vec_each (fail, &fails) {
        if (!spoils_rows(fail) || (column && fail->of_repeats != inquiry->symptom->of_repeats))
            continue;
        if (!column || strings_has_nocase(&fail->columns, column) ||
            text_equal(fail->kind, "fan-out"))
            return true;
    }
    return false;
}

static const struct dbt_node *earlier(const struct dbt_node *left, const struct dbt_node *right)
{
    return !left || (right && right->index < left->index) ? right : left;
}

/* The first node above `node` that fails on a column from which this one is made. */
static const struct dbt_node *trace_column(struct inquiry *inquiry, const struct dbt_node *node,
                                           const char *column)
{
    const char *place = arena_printf(inquiry->arena, "%s %s", node->id, column);
    if (!map_add_once(inquiry->arena, &inquiry->visited, place))
        return NULL;
    const cJSON *made = json_get(inquiry->graph, place);
    /* Grouping leaves no repeat of what it reads, so any that follows is this model's own. */
    if (json_true(made, "regrouped") && inquiry->symptom->of_repeats)
        return NULL;
    const struct dbt_node *first = NULL;
    json_each (origin, json_get(made, "origins")) {
        const struct dbt_node *upstream =
            manifest_by_id(node->manifest, json_text_or(origin, "id", ""));
        const char *name = json_text_or(origin, "name", "");
        if (!upstream || upstream->index >= node->index)
            continue;
        first = earlier(first, trace_column(inquiry, upstream, name));
        first = earlier(first, explains(inquiry, upstream, name) ? upstream : NULL);
    }
    return first;
}

static const struct dbt_node *find_culprit(struct inquiry *inquiry, struct dbt_node *node)
{
    const struct dbt_node *first = NULL;
    strings names = inquiry->symptom->columns;
    vec_each (name, &names)
        first = earlier(first, trace_column(inquiry, node, name));
    if (names.count)
        return first;
    dbt_nodes ancestors =
        manifest_ancestors(inquiry->arena, node->manifest, &(dbt_nodes){&node, 1, 1});
    vec_each (ancestor, &ancestors)
        if (!first && ancestor->kind == DBT_MODEL && explains(inquiry, ancestor, NULL))
            first = ancestor;
    return first;
}

static void judge_finding(struct run *run, const cJSON *graph, struct dbt_node *node,
                          struct finding *finding)
{
    struct inquiry inquiry = {arena_new(), run, graph, finding, {0}};
    const struct dbt_node *culprit = find_culprit(&inquiry, node);
    if (culprit) {
        finding->blamed_on = arena_strdup(run->arena, culprit->name);
        finding->no_repair = true;
        finding->hint =
            arena_printf(run->arena, "Start with %s, upstream, which fails too.", culprit->name);
    }
    arena_free(inquiry.arena);
}

static size_t count_failing(const struct run *run)
{
    size_t count = 0;
    vec_each (record, &run->records) {
        finding_list found = findings_with(run->arena, &record->results, STATUS_FAIL);
        bool fails = false;
        vec_each (fail, &found)
            fails |= spoils_rows(fail);
        count += fails;
    }
    return count;
}

static finding_list inheritable(struct arena *arena, const struct record *record)
{
    finding_list fails = findings_with(arena, &record->results, STATUS_FAIL), found = {0};
    vec_each (fail, &fails)
        if (TEXT_IS_ANY(fail->kind, "grain", "null-key", "data-test", "expected-rows"))
            vec_push(arena, &found, fail);
    return found;
}

static const cJSON *ask_for_origins(struct error *err, struct arena *arena, struct run *run,
                                    const records *models)
{
    cJSON *job = run_job(err, arena, run, &(records){0});
    if (!job)
        return NULL;
    vec_each (record, models) {
        finding_list fails = inheritable(arena, record);
        vec_each (fail, &fails) {
            vec_each (name, &fail->columns) {
                cJSON *column = json_put_object(json_list(job, "columns"), NULL);
                json_put_text(column, "id", record->id);
                json_put_text(column, "name", name);
            }
        }
    }
    if (!json_get(job, "columns"))
        return json_object(arena);
    return session_connect(err, run->session) < 0
               ? NULL
               : dispatch_one(err, arena, run->session, "origins", job);
}

int blame_upstream(struct error *err, struct run *run, const records *models)
{
    if (count_failing(run) < 2)
        return 0;
    struct arena *arena = arena_new();
    const cJSON *graph = ask_for_origins(err, arena, run, models);
    vec_each (record, models) {
        struct dbt_node *node = graph ? run_node(run, record) : NULL;
        finding_list fails = node ? inheritable(arena, record) : (finding_list){0};
        vec_each (fail, &fails)
            judge_finding(run, graph, node, fail);
    }
    int rc = graph ? 0 : -1;
    arena_free(arena);
    return rc;
}
