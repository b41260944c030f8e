#include "lib/sql/narrow.h"

#include <stdlib.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/inspect.h"
#include "lib/sql/patch.h"

/* Any other function may be a macro around unnest(), without which there would be other rows. */
static const char one_value_a_row[] =
    "abs ceil coalesce concat concat_ws date_add date_diff date_part date_trunc dateadd datediff "
    "extract floor greatest if ifnull json_extract json_extract_path_text json_extract_string "
    "least left length lower lpad ltrim md5 nullif regexp_extract regexp_matches regexp_replace "
    "replace right round row rtrim split_part strftime strptime substr substring timezone trim "
    "upper";

struct narrowing {
    struct arena *arena;
    unsigned visit; /* marks the outputs that are needed */
    outputs unfollowed;
};

static void need(struct narrowing *narrowing, struct output *output)
{
    if (!output || output->visit == narrowing->visit)
        return;
    output->visit = narrowing->visit;
    vec_push(narrowing->arena, &narrowing->unfollowed, output);
}

static void need_all(struct narrowing *narrowing, const struct query *query)
{
    vec_each (output, &query->outputs)
        need(narrowing, output);
}

static void need_field(struct narrowing *narrowing, const struct field *field)
{
    for (; field; field = field->twin)
        need(narrowing, field->output);
}

/* Engines differ on whether a name means a column or an alias, so both are kept. */
static void need_names_in(struct narrowing *narrowing, const struct expr *expr)
{
    struct query *query = expr->query;
    need_field(narrowing, expr->field);
    need(narrowing, expr->output);
    if (expr->kind == EXPR_COLUMN && expr->clause != CLAUSE_SELECT && !query->is_open)
        need(narrowing, query_output(query, expr->path.items[0]));
    if (expr->kind == EXPR_COLUMN && expr->output && query->from && !query->from->is_open)
        need_field(narrowing, source_field(query->from, expr->path.items[0]));
    /* An ordinal counts the outputs before its own. */
    for (size_t i = 0; expr->kind == EXPR_CONSTANT && expr->output; i++) {
        if (query->outputs.items[i] == expr->output)
            break;
        need(narrowing, query->outputs.items[i]);
    }
}

static void need_expr(struct narrowing *narrowing, const struct expr *expr)
{
    need_names_in(narrowing, expr);
    exprs children = expr_children(narrowing->arena, expr);
    vec_each (child, &children)
        need_expr(narrowing, child);
}

/* The branches of a UNION keep the same positions. */
static void follow(struct narrowing *narrowing, const struct output *output)
{
    const struct query *query = output->query, *parent = query->parent;
    need_field(narrowing, output->field);
    if (output->expr)
        need_expr(narrowing, output->expr);
    vec_each (branch, &output->branches)
        need(narrowing, branch);
    if (parent && vec_has(&parent->branches, query))
        vec_each (own, &query->outputs)
            if (own == output && own_index < parent->outputs.count)
                need(narrowing, parent->outputs.items[own_index]);
}

static bool is_plain_star(const struct expr *expr)
{
    const struct star *star = expr->star;
    return expr->clause == CLAUSE_SELECT && !expr->parent && !expr->alias && !expr->args.count &&
           !star->by_pattern && !star->excluded.count && !star->replaced.count &&
           !star->renamed_to.count;
}

/* Whether it may read columns that the tree does not show. */
static bool reads_unseen(const struct query *query)
{
    vec_each (expr, &query->exprs)
        if ((expr->star && !is_plain_star(expr)) ||
            (expr->kind == EXPR_COLUMN && !expr->field && !expr->output && !expr->is_parameter &&
             !expr->classes))
            return true;
    vec_each (table, &query->tables)
        if (table->is_open || table->left || table->column_aliases.count)
            return true;
    vec_each (join, &query->joins)
        if (join->is_natural)
            return true;
    return false;
}

static bool has_fixed_outputs(struct query *query)
{
    if (!query->parent || query->distinct || query->group_by_all || query->is_open ||
        query->is_correlated || (query->cte && query->cte->column_aliases.count))
        return true;
    vec_each (output, &query->outputs)
        if (query_output(query, output->name) != output)
            return true;
    if (!query->branches.count)
        return !span_known(query->clauses[CLAUSE_SELECT]);
    vec_each (branch, &query->branches)
        if (branch->is_open || branch->outputs.count != query->outputs.count)
            return true;
    return !query->set_all || query->set_by_name || !text_equal(query->set_operator, "union");
}

/* An item that shows whether the query gives a row for each row, or one for all. */
static struct output *telling_output(struct arena *arena, const struct query *query)
{
    vec_each (output, &query->outputs)
        if (output->field)
            return output;
    vec_each (output, &query->outputs) {
        exprs nodes = {0};
        if (output->expr)
            vec_push(arena, &nodes, output->expr);
        vec_each (node, &nodes) {
            if (node->field || expr_is_aggregate(node))
                return output;
            vec_push_all(arena, &nodes, &node->args);
        }
    }
    return NULL;
}

static void need_item_of(struct narrowing *narrowing, const struct expr *expr)
{
    while (expr->parent)
        expr = expr->parent;
    vec_each (output, &expr->query->outputs)
        if (output->item == expr)
            need(narrowing, output);
}

static bool may_give_rows(const struct expr *expr)
{
    return expr->kind == EXPR_CALL &&
           (expr_gives_rows(expr) || (!expr->classes && !words_find(one_value_a_row, expr->name)));
}

/* What a query needs whichever of its outputs are read. */
static void need_for_rows(struct narrowing *narrowing, struct query *query)
{
    bool is_blind = reads_unseen(query);
    for (const struct query *scope = query; scope && is_blind; scope = scope->parent) {
        vec_each (table, &scope->tables)
            if (table->query)
                need_all(narrowing, table->query);
        if (scope->cte && !scope->is_correlated)
            break;
    }
    struct output *telling = telling_output(narrowing->arena, query);
    if (is_blind || has_fixed_outputs(query) || (!telling && !query->branches.count))
        need_all(narrowing, query);
    need(narrowing, telling);
    vec_each (branch, &query->branches)
        if (branch->is_open || has_fixed_outputs(query))
            need_all(narrowing, branch);
    vec_each (expr, &query->exprs) {
        if (expr->clause != CLAUSE_SELECT)
            need_names_in(narrowing, expr);
        else if (may_give_rows(expr))
            need_item_of(narrowing, expr);
        if (expr->subquery)
            need_all(narrowing, expr->subquery);
    }
    vec_each (table, &query->tables)
        vec_each (field, &table->fields)
            if (field->in_using)
                need_field(narrowing, field);
}

static const char *passed_on(struct arena *arena, const struct field *field)
{
    const struct source *table = field->source;
    const struct sql_syntax *syntax = table->owner->sql->syntax;
    const char *name = sql_quote_name(arena, syntax, field->name);
    return table->name && table->parent && !field_has_no_qualifier(field)
               ? arena_printf(arena, "%s.%s", sql_quote_name(arena, syntax, table->name), name)
               : name;
}

/* An item goes with the comma before it, or, ahead of the first that stays, with the one after. */
static void narrow_list(patches *changes, const struct narrowing *narrowing,
                        const struct query *query)
{
    struct arena *arena = narrowing->arena;
    size_t next = 0;
    bool has_kept = false;
    vec_each (item, &query->items) {
        strings kept = {0};
        size_t first = next, needed = 0;
        for (; next < query->outputs.count && query->outputs.items[next]->item == item; next++)
            needed += query->outputs.items[next]->visit == narrowing->visit;
        struct span span = item->item_span;
        if (!needed && has_kept)
            span.start = query->items.items[item_index - 1]->item_span.end;
        else if (!needed)
            span.end = query->items.items[item_index + 1]->item_span.start;
        has_kept |= needed > 0;
        if (needed == next - first || (needed && !item->star))
            continue;
        for (size_t i = first; i < next; i++)
            if (query->outputs.items[i]->visit == narrowing->visit)
                vec_push(arena, &kept, passed_on(arena, query->outputs.items[i]->field));
        patch_replace(arena, changes, span,
                      arena_printf(arena, " %s ", strings_join(arena, &kept, ", ")));
    }
}

static int compare_patches(const void *one, const void *other)
{
    size_t left = ((const struct patch *)one)->span.start,
           right = ((const struct patch *)other)->span.start;
    return (left > right) - (left < right);
}

const char *sql_narrowed(struct arena *arena, struct sql *sql)
{
    if (sql->opaque_count)
        return NULL;
    vec_each (query, &sql->queries)
        if (query->has_recursive_ctes)
            return NULL;
    struct narrowing narrowing = {.arena = arena, .visit = ++sql->visits};
    vec_each (query, &sql->queries)
        need_for_rows(&narrowing, query);
    while (narrowing.unfollowed.count)
        follow(&narrowing, narrowing.unfollowed.items[--narrowing.unfollowed.count]);
    patches changes = {0};
    vec_each (query, &sql->queries)
        if (!query->is_open && query->outputs.count)
            narrow_list(&changes, &narrowing, query);
    if (!changes.count)
        return NULL;
    qsort(changes.items, changes.count, sizeof *changes.items, compare_patches);
    return patches_apply(arena, sql->text, sql->root->span, &changes);
}
