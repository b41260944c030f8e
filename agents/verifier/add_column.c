/* Adds one column to a model, through every CTE on the way to its result. */
#include <string.h>

#include "agents/base_version.h"
#include "agents/compare.h"
#include "agents/remedy.h"
#include "agents/verifier/columns.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "lib/sql/probe.h"

struct addition {
    struct subject *subject;
    struct arena *arena;
    patches patches;
    struct map provided; /* by query and name, so that each is decided once */
    const char *follows; /* the column to put it after, where a query has that one */
};

static const char *provision_key(struct arena *arena, const struct query *query, const char *name)
{
    return arena_printf(arena, "%p %s", (const void *)query, text_lower(arena, name));
}

/* Ordinals and UNION branches count columns, so there a new one must come last. */
static const struct expr *item_to_follow(const struct addition *addition, struct query *query)
{
    vec_each (expr, &query->exprs)
        if (expr->kind == EXPR_CONSTANT && expr->output)
            return NULL;
    if (!addition->follows || (query->parent && query->parent->set_operator && !query->cte))
        return NULL;
    const struct output *output = query_output(query, addition->follows);
    return output ? output->item : NULL;
}

static bool add_item(struct addition *addition, struct query *query, const char *item,
                     const char *jinja, const char *group_key)
{
    return edit_add_item(addition->arena, &addition->patches, query,
                         item_to_follow(addition, query), item, jinja) &&
           (!query->aggregates || !group_key ||
            edit_add_group_key(addition->arena, &addition->patches, query, group_key));
}

static bool provide(struct addition *addition, struct query *query, const char *name);

/* The table of the query that has the column or can be given it, the driving one first. Two other
 * tables that both have it leave no way to choose. */
static struct source *table_to_read(struct addition *addition, struct query *query,
                                    const char *name)
{
    struct source *leading = source_leading(query->from), *found = NULL;
    for (int may_edit = 0; may_edit < 2 && !found; may_edit++) {
        size_t count = 0;
        vec_each (table, &query->tables) {
            bool has = (!table->is_open && source_field(table, name)) ||
                       (table->query &&
                        map_get(&addition->provided,
                                provision_key(addition->arena, table->query, name)) == addition);
            if (!has &&
                !(may_edit && !found && table->query && provide(addition, table->query, name)))
                continue;
            if (table == leading)
                return table;
            found = table;
            count++;
        }
        if (count > 1)
            return NULL;
    }
    return found;
}

static const char *column_in(struct arena *arena, struct source *table, const char *name)
{
    const struct field *field = table->is_open ? NULL : source_field(table, name);
    return edit_field_name(arena, field ? field : &(struct field){.name = name, .source = table});
}

static bool provide_in_select(struct addition *addition, struct query *query, const char *name)
{
    struct source *table = query->from ? table_to_read(addition, query, name) : NULL;
    if (!table)
        return false;
    if (edit_star_covers(query, table) && !source_field(table, name))
        return true;
    const char *column = column_in(addition->arena, table, name);
    return add_item(addition, query, column, NULL, column);
}

/* Makes the query give a column of this name. */
static bool provide(struct addition *addition, struct query *query, const char *name)
{
    const char *key = provision_key(addition->arena, query, name);
    const void *known = map_get(&addition->provided, key);
    if (known || query->in_ephemeral)
        return known == addition;
    map_put(addition->arena, &addition->provided, key, key);
    size_t patches_before = addition->patches.count;
    bool provided = query->set_operator || provide_in_select(addition, query, name);
    vec_each (branch, &query->branches)
        provided = provided && provide(addition, branch, name);
    if (provided)
        map_put(addition->arena, &addition->provided, key, addition);
    else
        addition->patches.count = patches_before;
    return provided;
}

static bool only_adds(struct addition *addition, const char *name)
{
    struct subject *subject = addition->subject;
    struct error ignored;
    columns before, after;
    bool same = false;
    return db_describe(&before, &ignored, subject->arena, subject->db, subject->code) == 0 &&
           db_describe(&after, &ignored, subject->arena, subject->db,
                       probe_changed(subject->arena, subject->sql, &addition->patches)) == 0 &&
           after.count == before.count + 1 && columns_find(&after, name) >= 0 &&
           compare_changed(&same, &ignored, subject, &addition->patches, NULL) == 0 && same;
}

static void offer(struct addition *addition, cJSON *finding, const char *verb, const char *name,
                  const char *expression)
{
    struct subject *subject = addition->subject;
    if (!provide(addition, subject->sql->root, name) || !only_adds(addition, name)) {
        finding_hint(finding, "No rule can add it and leave the model's rows as they are.");
        return;
    }
    finding_offer(
        subject, finding,
        &(struct remedy){.summary = arena_printf(subject->arena, "%s the column %s", verb, name),
                         .patches = addition->patches,
                         .query = subject->sql->root,
                         .column = name,
                         .expression = expression});
}

void offer_upstream_column(struct subject *subject, cJSON *finding, const char *name)
{
    offer(&(struct addition){.subject = subject, .arena = subject->arena}, finding, "add", name,
          name);
}

static struct query *counterpart(const struct sql *sql, const struct query *old)
{
    if (!old->parent)
        return sql->root;
    vec_each (query, &sql->queries)
        if (old->cte && query->cte && query_is_own(query) &&
            text_equal_nocase(query->cte->name, old->cte->name))
            return query;
    struct query *parent = old->cte ? NULL : counterpart(sql, old->parent);
    if (!parent || parent->tables.count != old->parent->tables.count)
        return NULL;
    vec_each (table, &old->parent->tables)
        if (table->query == old)
            return parent->tables.items[table_index]->query;
    return NULL;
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
        struct source *table = NULL;
        vec_each (candidate, &query->tables)
            if (text_equal_nocase(source_label(candidate), source_label(node->field->source)) &&
                (!table || text_equal_nocase(candidate->name, node->field->source->name)))
                table = candidate;
        if (!table)
            table = query->from ? table_to_read(addition, query, node->name) : NULL;
        else if (!source_field(table, node->name) &&
                 !(table->query && provide(addition, table->query, node->name)))
            return false;
        if (!table)
            return false;
        const char *spelled = column_in(addition->arena, table, node->name);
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
    struct addition addition = {.subject = subject, .arena = arena};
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
    struct query *query = old ? counterpart(subject->sql, defining->query) : NULL;
    bool is_passed_on = defining->field && text_equal_nocase(defining->field->name, name);
    if (is_passed_on || (query && query_output(query, name))) {
        offer(&addition, finding, "restore", name, name);
        return;
    }
    patches respelled = {0};
    if (!query || !span_known(old->item_span) ||
        !provide_inputs(&respelled, &addition, query, old)) {
        finding_hint(finding, "The query that computed it has changed too much for a rule.");
        return;
    }
    const char *text = subject->base_sql->text;
    const char *expression = patches_apply(arena, text, old->span, &respelled);
    if (add_item(&addition, query, patches_apply(arena, text, old->item_span, &respelled),
                 respelled.count ? NULL : subject_base_source(subject, old->item_span),
                 defining->reads_many_rows || !expr_fields(arena, old).count ? NULL : expression)) {
        map_put(arena, &addition.provided, provision_key(arena, query, name), &addition);
        offer(&addition, finding, "restore", name, expression);
    }
}
