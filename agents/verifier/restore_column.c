/* Puts back a column that an edit lost, as the base computed it. */
#include <string.h>

#include "agents/facts/base_version.h"
#include "agents/facts/edit_match.h"
#include "agents/verifier/add_column.h"
#include "agents/verifier/columns.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

static bool stands_for(struct subject *subject, const struct field *now, const struct field *old)
{
    const struct dbt_node *node = workspace_node_of(subject->workspace, now->source);
    const struct dbt_node *old_node = workspace_node_of(subject->workspace, old->source);
    return text_equal_nocase(now->name, old->name) &&
           (now->source->relation == old->source->relation ||
            (node && old_node &&
             node_is_built_from(subject->workspace, subject->arena, node, old_node)));
}

static size_t count_joins(const struct sql *sql)
{
    size_t count = 0;
    vec_each (query, &sql->queries)
        count += query->is_live ? query->joins.count : 0;
    return count;
}

/* Over a join that the edit added, a total may take each row several times. */
static bool is_changed_by_a_join(struct addition *addition, const struct sql *restored,
                                 const struct lineage *old)
{
    struct subject *subject = addition->subject;
    struct arena *arena = subject->arena;
    bool adds_up = false;
    vec_each (expr, &old->exprs)
        adds_up |= expr->kind != EXPR_COLUMN && !expr->distinct &&
                   TEXT_IS_ANY(expr->name, "sum", "avg", "count");
    if (!adds_up || count_joins(restored) <= count_joins(subject->base_sql))
        return false;
    const char *name = spell_quoted(subject->speller, addition->old->name);
    const struct speller *speller = subject->speller;
    const char *values = point_sql(
        speller,
        point_where(speller, point_of(speller, restored->text), SPELL(speller, NOT_NULL, name)),
        name, "");
    const char *old_values = point_sql(
        speller, point_of(speller, cut_changed(arena, subject->base_sql, NULL)), name, "");
    return probe_has_rows(subject->prober,
                          point_tentative(
                              point_of(speller, SPELL(speller, EXCEPT, values, old_values)))) != NO;
}

/* The same words can mean other columns in the edited query. */
static bool reads_what_it_did(struct addition *addition)
{
    struct subject *subject = addition->subject;
    struct error ignored;
    struct sql *sql = subject_read_sql(
        &ignored, subject, cut_changed(subject->arena, subject->sql, &addition->patches));
    struct output *output = sql ? query_output(sql->root, addition->old->name) : NULL;
    if (!output)
        return false;
    struct lineage before = lineage_of_output(subject->arena, addition->old);
    struct lineage after = lineage_of_output(subject->arena, output);
    vec_each (old, &before.fields) {
        bool found = old->source->kind != SOURCE_RELATION;
        vec_each (now, &after.fields)
            found |= now->source->kind == SOURCE_RELATION && stands_for(subject, now, old);
        if (!found)
            return false;
    }
    return !is_changed_by_a_join(addition, sql, &before);
}

/* Makes the columns that the old expression reads available in the query, and respells those whose
 * table has another name now. */
static bool provide_inputs(patches *respelled, struct addition *addition, struct query *query,
                           struct expr *old)
{
    exprs nodes = expr_nodes(addition->arena, old);
    vec_each (node, &nodes) {
        if (node->subquery)
            return false;
        if (!node->field || !span_holds(old->span, node->span))
            continue;
        struct source *table = table_counterpart(query, node->field->source);
        if (!table && query->from)
            table = addition_table(addition, query, node->name);
        if (!table || !addition_provide(addition, table, node->name))
            return false;
        const char *spelled = addition_column(addition->arena, table, node->name);
        bool holds = node->path.count > 1
                         ? text_equal_nocase(table->name, node->field->source->name)
                         : !strchr(spelled, '.') || query->tables.count == old->query->tables.count;
        if (!holds)
            patch_replace(addition->arena, respelled, node->span, spelled);
    }
    return true;
}

void offer_restored_column(struct subject *subject, cJSON *finding, struct output *base_output)
{
    struct arena *arena = subject->arena;
    const char *name = base_output->name;
    struct addition addition = {
        .subject = subject, .arena = arena, .old = base_output, .is_right = reads_what_it_did};
    struct lineage lineage = lineage_of_output(arena, base_output);
    vec_each (field, &lineage.fields)
        vec_push(arena, &addition.old_tables, source_label(field->source));
    vec_each (output, &base_output->query->outputs) {
        if (output == base_output)
            break;
        if (query_output(subject->sql->root, output->name))
            addition.follows = output->name;
    }
    struct output *defining = base_output;
    while (defining->field && defining->field->output &&
           !defining->field->output->query->in_ephemeral &&
           text_equal_nocase(defining->field->name, name))
        defining = defining->field->output;
    struct expr *old = defining->expr;
    struct query *query = query_counterpart(subject->sql, defining->query);
    bool is_passed_on = defining->field && text_equal_nocase(defining->field->name, name);
    if (is_passed_on || (query && query_output(query, name))) {
        addition_offer(&addition, finding, "restore", name, name);
        return;
    }
    patches respelled = {0};
    if (!query || !old || !span_known(old->item_span) ||
        !provide_inputs(&respelled, &addition, query, old)) {
        finding_hint(finding, "The query that computed it has changed too much for a rule.");
        return;
    }
    const char *text = subject->base_sql->text;
    const char *expression = patches_apply(arena, text, old->span, &respelled);
    if (addition_add_item(
            &addition, query, patches_apply(arena, text, old->item_span, &respelled),
            respelled.count ? NULL : subject_base_source(subject, old->item_span),
            defining->reads_many_rows || !expr_fields(arena, old).count ? NULL : expression)) {
        addition_mark_provided(&addition, query, name);
        addition_offer(&addition, finding, "restore", name, expression);
    }
}
