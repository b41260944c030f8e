#include "lib/sql/needs.h"

#include "lib/base/text.h"
#include "lib/sql/idle_join.h"
#include "lib/sql/inspect.h"

/* Any other function may be a macro around unnest(), without which there would be other rows. */
static const char one_value_a_row[] =
    "abs ceil coalesce concat concat_ws date_add date_diff date_part date_trunc "
    "floor greatest json_extract json_extract_path_text json_extract_string "
    "least left length lower lpad ltrim md5 nullif regexp_extract regexp_matches regexp_replace "
    "replace right round row rtrim split_part strftime strptime substring timezone trim "
    "upper";

bool part_is_needed(const struct needs *needs, const void *part)
{
    return map_get(&needs->parts, map_key_of(needs->arena, part)) != NULL;
}

static void need_query(struct needs *needs, struct query *query)
{
    struct arena *arena = needs->arena;
    if (query && map_add_once(arena, &needs->parts, map_key_of(arena, query)))
        vec_push(arena, &needs->unopened, query);
}

static void need_join(struct needs *needs, struct source *join)
{
    struct arena *arena = needs->arena;
    if (map_add_once(arena, &needs->parts, map_key_of(arena, join)))
        vec_push(arena, &needs->unopened_joins, join);
}

/* The join whose right side it is; or NULL. */
static struct source *join_bringing(const struct source *table)
{
    struct source *join = table->parent;
    return join && join->kind == SOURCE_JOIN && join->right == table ? join : NULL;
}

static void need(struct needs *needs, struct output *output)
{
    if (!output || output->visit == needs->visit)
        return;
    output->visit = needs->visit;
    vec_push(needs->arena, &needs->unfollowed, output);
}

static void need_all(struct needs *needs, const struct query *query)
{
    vec_each (output, &query->outputs)
        need(needs, output);
}

static void need_field(struct needs *needs, const struct field *field)
{
    for (; field; field = field->twin) {
        need(needs, field->output);
        if (join_bringing(field->source))
            need_join(needs, field->source->parent);
    }
}

/* Engines differ on whether a name means a column or an alias, so both are kept. */
static void need_names_in(struct needs *needs, const struct expr *expr)
{
    struct query *query = expr->query;
    need_field(needs, expr->field);
    need(needs, expr->output);
    if (expr->kind == EXPR_COLUMN && expr->clause != CLAUSE_SELECT && !query->is_open)
        need(needs, query_output(query, expr->path.items[0]));
    if (expr->kind == EXPR_COLUMN && expr->output && query->from && !query->from->is_open)
        need_field(needs, source_field(query->from, expr->path.items[0]));
    /* An ordinal counts the outputs before its own. */
    for (size_t i = 0; expr->kind == EXPR_CONSTANT && expr->output; i++) {
        if (query->outputs.items[i] == expr->output)
            break;
        need(needs, query->outputs.items[i]);
    }
}

static void need_expr(struct needs *needs, const struct expr *expr)
{
    need_names_in(needs, expr);
    exprs children = expr_children(needs->arena, expr);
    vec_each (child, &children)
        need_expr(needs, child);
}

/* The branches of a UNION keep the same positions. */
static void follow(struct needs *needs, const struct output *output)
{
    const struct query *query = output->query, *parent = query->parent;
    need_field(needs, output->field);
    if (output->expr)
        need_expr(needs, output->expr);
    vec_each (branch, &output->branches)
        need(needs, branch);
    if (parent && vec_has(&parent->branches, query))
        vec_each (own, &query->outputs)
            if (own == output && own_index < parent->outputs.count)
                need(needs, parent->outputs.items[own_index]);
}

/* Whether it may read columns that the tree does not show. */
static bool reads_unseen(const struct query *query)
{
    vec_each (expr, &query->exprs)
        if ((expr->star && !expr_is_plain_star(expr)) ||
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

static void need_item_of(struct needs *needs, const struct expr *expr)
{
    while (expr->parent)
        expr = expr->parent;
    vec_each (output, &expr->query->outputs)
        if (output->item == expr)
            need(needs, output);
}

static bool may_give_rows(const struct expr *expr)
{
    return expr->kind == EXPR_CALL &&
           (expr_gives_rows(expr) || (!expr->classes && !words_find(one_value_a_row, expr->name)));
}

/* What a query needs whichever of its outputs are read. */
static void need_for_rows(struct needs *needs, struct query *query)
{
    bool is_blind = reads_unseen(query);
    for (const struct query *scope = query; scope && is_blind; scope = scope->parent) {
        vec_each (table, &scope->tables)
            if (table->query)
                need_all(needs, table->query);
        vec_each (join, &scope->joins)
            need_join(needs, join);
        if (scope->cte && !scope->is_correlated)
            break;
    }
    struct output *telling = telling_output(needs->arena, query);
    if (is_blind || has_fixed_outputs(query) || (!telling && !query->branches.count))
        need_all(needs, query);
    need(needs, telling);
    vec_each (branch, &query->branches) {
        need_query(needs, branch);
        if (branch->is_open || has_fixed_outputs(query))
            need_all(needs, branch);
    }
    vec_each (expr, &query->exprs) {
        need_query(needs, expr->subquery);
        if (expr->clause != CLAUSE_SELECT && expr->clause != CLAUSE_FROM)
            need_names_in(needs, expr);
        else if (expr->clause == CLAUSE_SELECT && may_give_rows(expr))
            need_item_of(needs, expr);
        if (expr->subquery)
            need_all(needs, expr->subquery);
    }
}

static void need_sources(struct needs *needs, const struct query *query)
{
    vec_each (table, &query->tables) {
        if (!join_bringing(table))
            need_query(needs, table->query);
        vec_each (arg, &table->args)
            need_expr(needs, arg);
    }
    vec_each (join, &query->joins) {
        if (join_may_be_idle(needs->arena, join))
            vec_push(needs->arena, &needs->doubted_joins, join);
        else
            need_join(needs, join);
    }
}

static void need_for_join(struct needs *needs, struct source *join)
{
    need_query(needs, join->right->query);
    if (join->condition)
        need_expr(needs, join->condition);
    vec_each (name, &join->using_columns) {
        need_field(needs, source_field(join->left, name));
        need_field(needs, source_field(join->right, name));
    }
}

/* A join is judged last, since that may take a query. */
static void need_what_follows(struct needs *needs, const struct sql_keeper *keeper)
{
    for (;;) {
        if (needs->unfollowed.count) {
            follow(needs, needs->unfollowed.items[--needs->unfollowed.count]);
        } else if (needs->unopened.count) {
            struct query *query = needs->unopened.items[--needs->unopened.count];
            need_for_rows(needs, query);
            need_sources(needs, query);
        } else if (needs->unopened_joins.count) {
            need_for_join(needs, needs->unopened_joins.items[--needs->unopened_joins.count]);
        } else if (needs->doubted_joins.count) {
            struct source *join = needs->doubted_joins.items[--needs->doubted_joins.count];
            if (!part_is_needed(needs, join) && !join_is_idle(needs->arena, join, keeper))
                need_join(needs, join);
        } else {
            return;
        }
    }
}

struct needs needs_of(struct arena *arena, struct sql *sql, const struct sql_keeper *keeper)
{
    struct needs needs = {.arena = arena, .visit = ++sql->visits};
    need_query(&needs, sql->root);
    need_what_follows(&needs, keeper);
    return needs;
}
