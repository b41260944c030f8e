/* structure.2: the model has the columns and types that its YML declares, and an edit lost none. */
#include "agents/verifier/columns.h"

#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/runtime/base_version.h"
#include "agents/tools/map_columns.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

static bool node_has_column(const struct workspace *workspace, const struct dbt_node *node,
                            const char *name)
{
    const struct relation *relation = workspace_relation(workspace, node);
    return relation && columns_find(&relation->columns, name) >= 0;
}

static const char *upstream_with(struct subject *subject, const char *name)
{
    dbt_nodes upstreams = upstream_relations(subject->arena, subject->node);
    vec_each (upstream, &upstreams)
        if (node_has_column(subject->workspace, upstream, name))
            return upstream->name;
    if (subject->sql)
        vec_each (cte, &subject->sql->root->ctes)
            if (cte->ephemeral && cte->uses && !cte->query->is_open &&
                query_output(cte->query, name))
                return cte->ephemeral;
    return NULL;
}

/* The first of its declared key or, without one, of its table; NULL if it has neither. */
static const char *key_column(const struct workspace *workspace, const struct dbt_node *node)
{
    const struct relation *relation = workspace_relation(workspace, node);
    if (dbt_node_grain(node))
        return dbt_node_grain(node)->columns.items[0];
    return relation && relation->columns.count ? relation->columns.items[0].name : NULL;
}

/* A sibling reads one of the same parents, or lies in the same folder and has the same key. */
static const char *sibling_with(struct subject *subject, const char *name)
{
    const struct dbt_node *node = subject->node;
    vec_each (parent, &node->parents)
        vec_each (sibling, &parent->children)
            if (sibling->kind == DBT_MODEL && node_has_column(subject->workspace, sibling, name))
                return sibling->name;
    const char *key = key_column(subject->workspace, node);
    const char *folder = path_folder(subject->arena, node->file);
    vec_each (model, &subject->workspace->manifest->models) {
        const char *below = path_below(folder, model->file);
        if (below && below == path_name(model->file) &&
            node_has_column(subject->workspace, model, name) && key &&
            text_equal_nocase(key_column(subject->workspace, model), key))
            return model->name;
    }
    return NULL;
}

static void locate_at_select(struct subject *subject, cJSON *finding)
{
    if (subject->sql)
        finding_locate(subject, finding, subject->sql->root->clauses[CLAUSE_SELECT]);
}

static void report_missing(struct subject *subject, const char *name)
{
    if (report_switched_off(subject, name))
        return;
    const char *upstream = upstream_with(subject, name);
    const char *holder = upstream ? upstream : sibling_with(subject, name);
    if (!holder && !text_mentions(subject->workspace->task, name)) {
        finding_hint(finding_add(subject, STATUS_WARN, "aspirational-column", name,
                                 "the YML declares %s, which neither the model nor an upstream has",
                                 name),
                     "Remove it from the YML, or write its expression.");
        return;
    }
    cJSON *finding = finding_add(subject, fail_in_scope(subject), "missing-column", name,
                                 "the YML declares %s, which the model lacks and %s %s", name,
                                 holder ? holder : "the task", holder ? "has" : "names");
    locate_at_select(subject, finding);
    if (upstream && subject->sql && subject->in_scope)
        offer_upstream_column(subject, finding, name);
}

static bool reads_column(struct subject *subject, const struct dbt_node *child, const char *name)
{
    struct error ignored;
    /* Bound to nothing, a relation has just the columns that are asked of it. */
    const char *code = child->compiled_code;
    struct sql *sql = code && !child->is_python && text_mentions(code, name)
                          ? db_read_sql(&ignored, subject->arena, subject->db, code, NULL)
                          : NULL;
    if (!sql)
        return false;
    vec_each (query, &sql->queries) {
        vec_each (table, &query->tables) {
            if (workspace_node_of(subject->workspace, table) != subject->node)
                continue;
            vec_each (field, &table->fields)
                if (text_equal_nocase(field->name, name) && !field->output)
                    return true;
        }
    }
    return false;
}

/* An unqualified name in a join is this model's only if the child no longer binds without it. */
static const struct dbt_node *child_reading(struct subject *subject, const char *name)
{
    struct error err;
    columns described;
    vec_each (child, &subject->node->children)
        if (child->kind == DBT_MODEL && child->compiled_code &&
            (dbt_node_is(subject->node, "ephemeral") || reads_column(subject, child, name)) &&
            db_describe(&described, &err, subject->arena, subject->db, child->compiled_code) < 0 &&
            text_mentions(err.message, name))
            return child;
    return NULL;
}

static void report_lost(struct subject *subject, struct output *base_output)
{
    const char *name = base_output->name;
    if (report_switched_off(subject, name))
        return;
    bool declared = dbt_node_column(subject->node, name) != NULL;
    const struct dbt_node *child = declared ? NULL : child_reading(subject, name);
    if ((!declared && !child) || text_mentions(subject->workspace->task, name)) {
        finding_add(subject, STATUS_WARN, "lost-column", name, "the edit dropped the column %s",
                    name);
        return;
    }
    cJSON *finding = finding_add(subject, STATUS_FAIL, "lost-column", name,
                                 "the edit dropped the column %s, which %s %s", name,
                                 child ? child->name : "the YML", child ? "reads" : "declares");
    finding_is_symptom(finding);
    locate_at_select(subject, finding);
    offer_restored_column(subject, finding, base_output);
}

static int report_unmapped(struct error *err, struct subject *subject)
{
    mapped_columns mapped;
    dbt_nodes upstreams = upstream_relations(subject->arena, subject->node);
    if (map_columns(&mapped, err, subject, &upstreams) < 0)
        return -1;
    vec_each (upstream, &upstreams) {
        strings names = {0};
        vec_each (column, &mapped)
            if (column.upstream == upstream && column.mapping == UNMAPPED_INCLUDE)
                vec_push(subject->arena, &names, column.column.name);
        if (names.count)
            finding_add(subject, STATUS_INFO, "unmapped-columns", upstream->name,
                        "columns of %s that have data and are not in the output: %s",
                        upstream->name, strings_join(subject->arena, &names, ", "));
    }
    return 0;
}

static int run(struct error *err, struct subject *subject)
{
    column_matches matches;
    const columns *list = subject_columns(err, subject);
    if (!list || schema_compare(&matches, err, subject) < 0)
        return -1;
    bool is_python = subject->node->is_python;
    bool parses = !is_python && subject_sql(err, subject);
    struct error base_error;
    bool has_base = parses && subject->change == DBT_MODIFIED;
    struct sql *base = has_base ? subject_base_sql(&base_error, subject) : NULL;
    if (base)
        vec_each (output, &base->root->outputs)
            if (output_has_name(output) && columns_find(list, output->name) < 0 &&
                !(output->item && output->item->star &&
                  query_output(subject->sql->root, output->name)))
                report_lost(subject, output);
    vec_each (match, &matches) {
        const char *name = match.declared.name;
        bool is_base_matter = subject->change == DBT_MODIFIED &&
                              ((base && !base->root->is_open && query_output(base->root, name)) ||
                               subject_base_declares(subject, name));
        if (!match.actual && !is_base_matter)
            report_missing(subject, name);
        if (match.type_differs)
            report_wrong_type(subject, &match);
    }
    if (has_base && !base)
        report_no_base(subject, STATUS_INFO, &base_error);
    if (!parses && !is_python && subject->change == DBT_MODIFIED)
        return -1;
    return parses && subject->change == DBT_CREATED ? report_unmapped(err, subject) : 0;
}

const struct check check_columns = {
    .id = "structure.2",
    .title = "columns",
    .purpose = "The model has the columns and types that its YML declares, and an edit lost none.",
    .needs = NEEDS_TABLE,
    .run = run,
};
