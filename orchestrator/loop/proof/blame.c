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

static finding_list findings_of(const struct inquiry *inquiry, const struct dbt_node *node,
                                enum status status)
{
    const struct record *record = map_get(&inquiry->run->records_by_id, node->id);
    return record ? findings_with(inquiry->arena, &record->results, status) : (finding_list){0};
}

static bool fail_explains(const struct finding *fail, const struct finding *symptom,
                          const char *column)
{
    if (!spoils_rows(fail) || (column && fail->of_repeats != symptom->of_repeats))
        return false;
    return !column || strings_has_nocase(&fail->columns, column) ||
           text_equal(fail->kind, "fan-out");
}

/* Findings of one family can be each other's cause. */
static const char *family_of(const struct finding *finding)
{
    return finding->of_repeats ? "repeats" : finding->kind;
}

/* A WARN is hidden only behind the same finding. */
static bool is_same_fault(const struct finding *cause, const struct finding *symptom,
                          const char *column)
{
    return text_equal(family_of(cause), family_of(symptom)) &&
           (!cause->columns.count || (column && strings_has_nocase(&cause->columns, column)));
}

/* A NULL `column` asks about whole rows. */
static bool explains(const struct inquiry *inquiry, const struct dbt_node *node, const char *column)
{
    const struct finding *symptom = inquiry->symptom;
    finding_list fails = findings_of(inquiry, node, STATUS_FAIL);
    vec_each (fail, &fails)
        if (symptom->status == STATUS_FAIL ? fail_explains(fail, symptom, column)
                                           : is_same_fault(fail, symptom, column))
            return true;
    finding_list warnings = findings_of(inquiry, node, STATUS_WARN);
    vec_each (warning, &warnings)
        if (symptom->status == STATUS_WARN && is_same_fault(warning, symptom, column))
            return true;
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

/* The model at which a WARN about whole rows begins, if each model since has it too. */
static const struct dbt_node *trace_rows(const struct inquiry *inquiry, const struct dbt_node *node)
{
    vec_each (parent, &node->parents) {
        if (explains(inquiry, parent, NULL))
            return parent;
        finding_list notes = findings_of(inquiry, parent, STATUS_INFO);
        vec_each (note, &notes)
            if (text_equal(note->kind, inquiry->symptom->kind))
                return note->blamed_on ? manifest_by_name(node->manifest, note->blamed_on) : parent;
    }
    return NULL;
}

static const struct dbt_node *find_culprit(struct inquiry *inquiry, struct dbt_node *node)
{
    const struct dbt_node *first = NULL;
    strings names = inquiry->symptom->columns;
    vec_each (name, &names)
        first = earlier(first, trace_column(inquiry, node, name));
    if (names.count)
        return first;
    if (inquiry->symptom->status == STATUS_WARN)
        return trace_rows(inquiry, node);
    dbt_nodes ancestors =
        manifest_ancestors(inquiry->arena, node->manifest, &(dbt_nodes){&node, 1, 1});
    vec_each (ancestor, &ancestors)
        if (!first && ancestor->kind == DBT_MODEL && explains(inquiry, ancestor, NULL))
            first = ancestor;
    return first;
}

static void judge_finding(struct run *run, const cJSON *graph, struct record *record,
                          struct finding *finding)
{
    struct inquiry inquiry = {arena_new(), run, graph, finding, {0}};
    const struct dbt_node *culprit = find_culprit(&inquiry, run_node(run, record));
    arena_free(inquiry.arena);
    if (!culprit)
        return;
    finding->blamed_on = arena_strdup(run->arena, culprit->name);
    finding->no_repair = true;
    if (finding->status == STATUS_FAIL) {
        finding->hint =
            arena_printf(run->arena, "Start with %s, upstream, which fails too.", culprit->name);
        return;
    }
    finding->message =
        arena_printf(run->arena, "inherited from %s: %s", culprit->name, finding->message);
    finding_excuse(&record->results, finding,
                   arena_printf(run->arena, "Start with %s, upstream.", culprit->name));
}

/* What may have a cause in another model, known before any SQL is read. */
struct prospects {
    bool several_fail;
    struct map first_with; /* by family, the topmost node that has such a finding */
};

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

static struct prospects survey(struct arena *arena, struct run *run)
{
    struct prospects prospects = {count_failing(run) > 1, {0}};
    vec_each (record, &run->records) {
        const struct dbt_node *node = run_node(run, record);
        vec_each (result, &record->results)
            vec_each (finding, &result->findings)
                if (node && finding->status >= STATUS_INFO)
                    map_put(arena, &prospects.first_with, family_of(finding),
                            earlier(map_get(&prospects.first_with, family_of(finding)), node));
    }
    return prospects;
}

/* A WARN that points at a line has its cause there. */
static finding_list inheritable(struct arena *arena, struct run *run,
                                const struct prospects *prospects, struct record *record)
{
    const struct dbt_node *node = run_node(run, record);
    finding_list fails = findings_with(arena, &record->results, STATUS_FAIL), found = {0};
    vec_each (fail, &fails)
        if (node && prospects->several_fail &&
            TEXT_IS_ANY(fail->kind, "grain", "null-key", "data-test", "expected-rows"))
            vec_push(arena, &found, fail);
    finding_list warnings = findings_with(arena, &record->results, STATUS_WARN);
    vec_each (warning, &warnings)
        if (node && warning->is_inheritable &&
            map_get(&prospects->first_with, family_of(warning)) != node)
            vec_push(arena, &found, warning);
    return found;
}

static const cJSON *ask_for_origins(struct error *err, struct arena *arena, struct run *run,
                                    const struct prospects *prospects, const records *models)
{
    cJSON *wanted = json_array(arena);
    vec_each (record, models) {
        finding_list fails = inheritable(arena, run, prospects, record);
        vec_each (fail, &fails) {
            vec_each (name, &fail->columns) {
                cJSON *column = json_put_object(wanted, NULL);
                json_put_text(column, "id", record->id);
                json_put_text(column, "name", name);
            }
        }
    }
    if (!json_first(wanted))
        return json_object(arena);
    cJSON *job = run_job(err, arena, run, &(records){0});
    if (!job)
        return NULL;
    json_put_copy(job, "columns", wanted);
    return session_connect(err, run->session) < 0
               ? NULL
               : dispatch_one(err, arena, run->session, "origins", job);
}

int blame_upstream(struct error *err, struct run *run, const records *models)
{
    struct arena *arena = arena_new();
    struct prospects prospects = survey(arena, run);
    const cJSON *graph = ask_for_origins(err, arena, run, &prospects, models);
    vec_each (record, models) {
        finding_list found =
            graph ? inheritable(arena, run, &prospects, record) : (finding_list){0};
        vec_each (finding, &found)
            judge_finding(run, graph, record, finding);
    }
    int rc = graph ? 0 : -1;
    arena_free(arena);
    return rc;
}
