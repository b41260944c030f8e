/* A fault is the first model's that has it. Wrong rows flow downstream and fail there too, and a
 * repair in each child would only hide the cause. */
#include "lib/base/text.h"
#include "lib/sql/lineage.h"
#include "orchestrator/proof/proof.h"

struct inquiry {
    struct arena *arena;
    struct run *run;
    struct workspace *workspace;
    const cJSON *symptom;
    struct map visited;
};

static bool is_fail(const cJSON *finding)
{
    return status_of(finding) == STATUS_FAIL;
}

/* The columns that a finding is about; none when it is about whole rows. */
static strings columns_of(struct arena *arena, const cJSON *finding)
{
    bool is_test = json_is(finding, "kind", "data-test");
    const char *names = json_text(finding, is_test ? "column" : "about");
    return text_split(arena, names ? names : "", ", ");
}

static bool is_about_repeats(const cJSON *finding)
{
    const char *test = json_text_or(finding, "generic", "");
    return json_is(finding, "kind", "grain") || json_is(finding, "kind", "fan-out") ||
           text_starts_with(test, "unique");
}

/* Whether the rows are wrong, and not merely the way in which the SQL is written. */
static bool spoils_rows(const cJSON *result)
{
    return is_fail(result) &&
           !TEXT_IS_ANY(json_text_or(result, "check", ""), "build", "structure.1", "structure.2",
                        "structure.4", "unit-tests", "pin");
}

/* A NULL `column` asks about any wrong rows. */
static bool explains(const struct inquiry *inquiry, const struct dbt_node *node, const char *column)
{
    const struct record *record = map_get(&inquiry->run->records_by_id, node->id);
    bool repeats = is_about_repeats(inquiry->symptom);
    json_each (result, record ? record->results : NULL) {
        json_each (finding, spoils_rows(result) ? json_get(result, "findings") : NULL) {
            strings names = columns_of(inquiry->arena, finding);
            bool same_column = strings_has_nocase(&names, column ? column : "");
            if (!is_fail(finding) || (column && repeats != is_about_repeats(finding)))
                continue;
            if (!column || same_column || json_is(finding, "kind", "fan-out"))
                return true;
        }
    }
    return false;
}

static struct output *output_named(struct inquiry *inquiry, const struct dbt_node *node,
                                   const char *column)
{
    struct error ignored; /* without its SQL the trail ends here */
    struct subject *subject = subject_open(&ignored, inquiry->arena, inquiry->workspace, node);
    struct sql *sql = subject && node->kind == DBT_MODEL ? subject_sql(&ignored, subject) : NULL;
    return sql ? query_output(sql->root, column) : NULL;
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
    if (map_get(&inquiry->visited, place))
        return NULL;
    map_put(inquiry->arena, &inquiry->visited, place, node);
    struct output *output = output_named(inquiry, node, column);
    /* Grouping leaves no repeat of what it reads, so any that follows is this model's own. */
    struct lineage lineage =
        output ? lineage_of_output(inquiry->arena, output) : (struct lineage){0};
    bool regrouped = output && (output->query->aggregates || output->query->distinct);
    vec_each (field, &lineage.fields)
        regrouped |= field->source->owner->aggregates || field->source->owner->distinct;
    if (regrouped && is_about_repeats(inquiry->symptom))
        return NULL;
    const struct dbt_node *first = NULL;
    vec_each (field, &lineage.fields) {
        const struct dbt_node *upstream = workspace_node_of(inquiry->workspace, field->source);
        if (!upstream || upstream->index >= node->index)
            continue;
        first = earlier(first, trace_column(inquiry, upstream, field->name));
        first = earlier(first, explains(inquiry, upstream, field->name) ? upstream : NULL);
    }
    return first;
}

static const struct dbt_node *find_culprit(struct inquiry *inquiry, struct dbt_node *node)
{
    const struct dbt_node *first = NULL;
    strings names = columns_of(inquiry->arena, inquiry->symptom);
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

static bool can_be_inherited(const cJSON *finding)
{
    return is_fail(finding) && TEXT_IS_ANY(json_text_or(finding, "kind", ""), "grain", "null-key",
                                           "data-test", "expected-rows");
}

static void judge_finding(struct run *run, struct workspace *workspace, struct dbt_node *node,
                          cJSON *finding)
{
    struct inquiry inquiry = {arena_new(), run, workspace, finding, {0}};
    const struct dbt_node *culprit = find_culprit(&inquiry, node);
    if (culprit) {
        json_put_text(finding, "blamed_on", culprit->name);
        json_put_bool(finding, "no_repair", true);
        finding_hint(finding,
                     arena_printf(inquiry.arena, "Start with %s, upstream, which fails too.",
                                  culprit->name));
    }
    arena_free(inquiry.arena);
}

static size_t count_failing(const struct run *run)
{
    size_t count = 0;
    vec_each (record, &run->records) {
        bool fails = false;
        json_each (result, record->results)
            fails |= spoils_rows(result);
        count += fails;
    }
    return count;
}

int blame_upstream(struct error *err, struct run *run, const records *models)
{
    if (count_failing(run) < 2)
        return 0;
    struct arena *arena = arena_new();
    struct workspace *workspace = run_workspace(err, arena, run);
    vec_each (record, models) {
        struct dbt_node *node = workspace ? run_node(run, record) : NULL;
        if (!node)
            continue;
        json_each (result, record->results)
            json_each (finding, json_get(result, "findings"))
                if (can_be_inherited(finding))
                    judge_finding(run, workspace, node, finding);
    }
    int rc = workspace ? 0 : -1;
    arena_free(arena);
    return rc;
}
