/* structure.2: the model has the columns and types that its YML declares, and an edit lost none. */
#include "agents/verifier/columns.h"

#include "agents/facts/base_version.h"
#include "agents/facts/columns.h"
#include "agents/facts/kin.h"
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/privacy/marks.h"
#include "agents/tools/map_columns.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

#define MISSING "the YML declares {}, which the model lacks and {}"
#define SWITCHED_OFF "{} gives {} only under a Jinja condition that does not hold here"
static const struct kind
    newly_declared = {"missing-column", STATUS_FAIL, MISSING, .grade = GRADE_PROVEN},
    long_declared = {"missing-column", STATUS_FAIL, MISSING,
                     .hint = "Add it to the model or, if the YML is stale, remove it there."},
    aspirational = {"aspirational-column", STATUS_WARN,
                    "the YML declares {}, which neither the model nor an upstream has",
                    .hint = "If the YML is stale, remove what is gone."},
    switched_off = {"conditional-column", STATUS_INFO, .message = SWITCHED_OFF},
    newly_switched_off = {"conditional-column", STATUS_WARN, .message = SWITCHED_OFF},
    lost = {"lost-column", STATUS_FAIL, "the edit {}, which {}", .fails_anywhere = true,
            .is_symptom = true},
    dropped = {"lost-column", STATUS_WARN, .message = "the edit {}"},
    unmapped = {"unmapped-columns", STATUS_INFO,
                .message = "columns of {} that have data and are not in the output: {}"};

static const struct column *node_column(const struct workspace *workspace,
                                        const struct dbt_node *node, const char *name)
{
    const struct relation *relation = workspace_relation(workspace, node);
    int index = relation ? columns_find(&relation->columns, name) : -1;
    return index < 0 ? NULL : &relation->columns.items[index];
}

static const char *upstream_with(const struct column **column, bool *is_personal,
                                 struct subject *subject, const char *name)
{
    dbt_nodes upstreams = upstream_relations(subject->arena, subject->node);
    vec_each (upstream, &upstreams)
        if (node_column(subject->workspace, upstream, name) &&
            node_reads(subject->workspace, subject->node, upstream)) {
            *column = node_column(subject->workspace, upstream, name);
            *is_personal |= pii_column_is_marked(upstream, name);
            return upstream->name;
        }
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
            if (node_column(subject->workspace, sibling, name) &&
                nodes_are_siblings(subject->workspace, node, sibling, parent))
                return sibling->name;
    const char *key = key_column(subject->workspace, node);
    const char *folder = path_folder(subject->arena, node->file);
    vec_each (model, &subject->workspace->manifest->models) {
        const char *below = path_below(folder, model->file);
        if (below && below == path_name(model->file) &&
            node_column(subject->workspace, model, name) && key &&
            text_equal_nocase(key_column(subject->workspace, model), key))
            return model->name;
    }
    return NULL;
}

static struct span select_list(const struct subject *subject)
{
    return subject->sql ? subject->sql->root->clauses[CLAUSE_SELECT] : NOWHERE;
}

/* It may have been taken out to protect it, so nothing but its author puts it back. */
static void leave_out(cJSON *finding)
{
    json_put_bool(finding, "no_repair", true);
    finding_hint(finding, "It is marked personal, so no repair puts it back. If it is meant to be "
                          "gone, remove it wherever it is still named.");
}

/* YML gives `a || b` as a column's name, so that dbt tests a key of two columns. */
static bool is_tested_expression(const struct subject *subject, const char *name)
{
    vec_each (key, &subject->node->keys)
        if (key.is_expression && strings_has(&key.columns, name))
            return true;
    return false;
}

/* Adds to `stale` a column that nothing suggests the model should have. */
static void report_missing(strings *stale, struct subject *subject, const char *name)
{
    const struct column *column = NULL;
    bool is_personal = pii_column_is_marked(subject->node, name);
    const char *upstream = upstream_with(&column, &is_personal, subject, name);
    const struct dbt_node *switcher = model_switching_off(subject, name);
    if (switcher == subject->node || (switcher && !upstream)) {
        FINDING(subject, &switched_off, name, NOWHERE, switcher->name, name);
        return;
    }
    const char *holder = upstream ? upstream : sibling_with(subject, name);
    if (!holder && !text_mentions(subject->workspace->task, name)) {
        vec_push(subject->arena, stale, name);
        return;
    }
    bool is_new = subject_is_new(subject) || subject_newly_declares(subject, name, NULL);
    cJSON *finding =
        FINDING(subject, is_new ? &newly_declared : &long_declared, name, select_list(subject),
                name, holder ? arena_printf(subject->arena, "%s has", holder) : "the task names");
    if (is_personal && !is_new)
        leave_out(finding);
    else if (upstream && subject->sql && subject->in_scope)
        offer_upstream_column(subject, finding, name, column ? column->type : NULL);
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
    const char *refusal;
    vec_each (child, &subject->node->children)
        if (child->kind == DBT_MODEL && child->compiled_code &&
            (dbt_node_is(subject->node, "ephemeral") || reads_column(subject, child, name)) &&
            probe_binds(NULL, &refusal, subject->prober, child->compiled_code) == NO &&
            text_mentions(refusal, name))
            return child;
    return NULL;
}

static const char *computation(struct subject *subject, struct output *output)
{
    while (output->field && output->field->output)
        output = output->field->output;
    if (output->field)
        return arena_printf(subject->arena, "%s.%s", source_label(output->field->source),
                            output->field->name);
    return output->expr
               ? tokens_canonical(subject->arena, output->query->sql->tokens, output->expr->span)
               : NULL;
}

/* The new column that is computed as the lost one was; or NULL. */
static const char *new_name(struct subject *subject, struct output *old)
{
    const char *wanted = computation(subject, old);
    vec_each (output, &subject->sql->root->outputs)
        if (wanted && !old->query->is_open && !query_output(old->query, output->name) &&
            text_equal_nocase(computation(subject, output), wanted))
            return output->name;
    return NULL;
}

static bool was_personal(struct subject *subject, struct output *old)
{
    struct lineage lineage = lineage_of_output(subject->arena, old);
    node_columns origins = lineage_origins(subject->arena, subject->workspace, &lineage);
    vec_push(subject->arena, &origins, (struct node_column){subject->node, old->name});
    vec_each (origin, &origins)
        if (pii_column_is_marked(origin.node, origin.name))
            return true;
    return false;
}

static void report_lost(struct subject *subject, struct output *old)
{
    struct arena *arena = subject->arena;
    const char *name = old->name, *renamed = new_name(subject, old);
    if (model_switching_off(subject, name) == subject->node) {
        FINDING(subject, &newly_switched_off, name, NOWHERE, "the edited model", name);
        return;
    }
    const char *what = renamed ? arena_printf(arena, "renamed the column %s to %s", name, renamed)
                               : arena_printf(arena, "dropped the column %s", name);
    bool declared = dbt_node_column(subject->node, name) != NULL;
    const struct dbt_node *child = declared ? NULL : child_reading(subject, name);
    if ((!declared && !child) || text_mentions(subject->workspace->task, name)) {
        FINDING(subject, &dropped, name, NOWHERE, what);
        return;
    }
    const char *user = child ? child->name : "the YML";
    cJSON *finding = FINDING(subject, &lost, name, select_list(subject), what,
                             arena_printf(arena, "%s %s%s", user, child ? "reads" : "declares",
                                          renamed ? " by its old name" : ""));
    if (renamed)
        finding_hint(finding, arena_printf(arena, "If that is meant, rename it in %s too.", user));
    if (was_personal(subject, old))
        leave_out(finding);
    else
        offer_restored_column(subject, finding, old);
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
            FINDING(subject, &unmapped, upstream->name, NOWHERE, upstream->name,
                    strings_join(subject->arena, &names, ", "));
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
    strings stale = {0};
    vec_each (match, &matches) {
        const char *name = match.declared.name;
        bool is_base_matter = subject->change == DBT_MODIFIED &&
                              ((base && !base->root->is_open && query_output(base->root, name)) ||
                               !subject_newly_declares(subject, name, NULL));
        if (!match.actual && !is_base_matter && !is_tested_expression(subject, name))
            report_missing(&stale, subject, name);
        if (match.type_differs)
            report_wrong_type(subject, &match);
    }
    if (stale.count)
        FINDING(subject, &aspirational, NULL, NOWHERE, strings_join(subject->arena, &stale, ", "));
    if (has_base && !base)
        report_no_base(subject, STATUS_INFO, &base_error);
    if (!parses && !is_python)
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
