#include "lib/sql/inspect.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/syntax.h"

bool expr_is(const struct expr *expr, const char *name)
{
    return expr &&
           (expr->kind == EXPR_OPERATOR || expr->kind == EXPR_CALL ||
            expr->kind == EXPR_SUBQUERY) &&
           text_equal(expr->name, name);
}

const char *comparison_turned(const char *sign)
{
    static const char *const signs[] = {"=", "=", "<>", "<>", "<", ">", "<=", ">="};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_equal(sign, signs[i]))
            return signs[i ^ 1];
    return NULL;
}

bool expr_joins_texts(const struct expr *expr)
{
    return expr_is(expr, "||") ||
           (expr_is(expr, "concat") && !expr->query->sql->syntax->concat_skips_nulls);
}

bool expr_is_test(const struct expr *expr)
{
    return expr->kind == EXPR_OPERATOR &&
           (comparison_turned(expr->name) || text_starts_with(expr->name, "is ") ||
            strstr(expr->name, "~~") ||
            TEXT_IS_ANY(expr->name, "in", "between", "and", "or", "not"));
}

bool expr_is_aggregate(const struct expr *expr)
{
    return expr->kind == EXPR_CALL && (expr->classes & FUNCTION_AGGREGATE);
}

bool expr_gives_rows(const struct expr *expr)
{
    return expr->kind == EXPR_CALL && expr->clause == CLAUSE_SELECT &&
           (expr->classes & FUNCTION_GIVES_ROWS);
}

bool expr_reads_many_rows(const struct expr *expr)
{
    if (!expr)
        return false;
    if (expr->output)
        return expr->output->reads_many_rows;
    vec_each (arg, &expr->args)
        if (expr_reads_many_rows(arg))
            return true;
    return expr_is_aggregate(expr) || expr->kind == EXPR_WINDOW;
}

bool expr_is_rank(const struct expr *expr)
{
    return expr && expr->kind == EXPR_WINDOW &&
           TEXT_IS_ANY(expr->name, "row_number", "rank", "dense_rank");
}

bool expr_is_constant(const struct expr *expr)
{
    if (expr_is(expr, "scalar") && expr->subquery && !expr->subquery->from &&
        expr->subquery->items.count == 1)
        return expr_is_constant(expr->subquery->items.items[0]);
    if (expr->kind == EXPR_CAST && expr->args.count) /* the parser also asks of a broken one */
        return expr_is_constant(expr->args.items[0]);
    return expr->kind == EXPR_NULL || expr->kind == EXPR_CONSTANT;
}

unsigned expr_volatility(const struct expr *expr)
{
    if (expr_is_rank(expr) || (expr->kind == EXPR_WINDOW && text_equal(expr->name, "ntile"))) {
        vec_each (key, &expr->orders)
            if (!expr_is_constant(key))
                return 0;
        return VOLATILE_ORDER;
    }
    if (expr->field || expr->output || !(expr->classes & FUNCTION_VOLATILE))
        return 0;
    return expr->classes & FUNCTION_READS_CLOCK ? VOLATILE_CLOCK : VOLATILE_CHANCE;
}

bool expr_is_volatile(const struct expr *expr)
{
    return expr_volatility(expr) & (VOLATILE_CLOCK | VOLATILE_CHANCE);
}

exprs expr_children(struct arena *arena, const struct expr *expr)
{
    if (!expr->partitions.count && !expr->orders.count && !expr->filter && !expr->star)
        return expr->args;
    exprs children = {0};
    vec_push_all(arena, &children, &expr->args);
    vec_push_all(arena, &children, &expr->partitions);
    vec_push_all(arena, &children, &expr->orders);
    if (expr->filter)
        vec_push(arena, &children, expr->filter);
    if (expr->star)
        vec_push_all(arena, &children, &expr->star->replaced);
    return children;
}

bool exprs_has(const exprs *list, const struct expr *expr)
{
    return vec_has(list, expr);
}

exprs expr_nodes(struct arena *arena, struct expr *expr)
{
    exprs nodes = {0};
    if (!expr)
        return nodes;
    unsigned visit = ++expr->query->sql->visits;
    vec_push(arena, &nodes, expr);
    vec_each (node, &nodes) {
        exprs children = expr_children(arena, node);
        vec_push_all(arena, &nodes, &children);
        if (node->output && node->output->expr && node->output->visit != visit) {
            node->output->visit = visit;
            vec_push(arena, &nodes, node->output->expr);
        }
    }
    return nodes;
}

const exprs *expr_fellow_conjuncts(const struct expr *expr)
{
    static const exprs none;
    return expr_is(expr->parent, "and") ? &expr->parent->args : &none;
}

exprs expr_conjuncts(struct arena *arena, struct expr *expr)
{
    exprs alone = {0};
    if (expr_is(expr, "and"))
        return expr->args;
    if (expr)
        vec_push(arena, &alone, expr);
    return alone;
}

fields expr_fields(struct arena *arena, struct expr *expr)
{
    fields named = {0};
    exprs nodes = expr_nodes(arena, expr);
    vec_each (node, &nodes) {
        if (node->field)
            vec_push(arena, &named, node->field);
        else if (node->output && !node->output->expr && node->output->field)
            vec_push(arena, &named, node->output->field);
    }
    return named;
}

bool expr_reads_only(struct arena *arena, struct expr *expr, const struct source *side)
{
    fields named = expr_fields(arena, expr);
    vec_each (field, &named)
        if (!source_within(field->source, side))
            return false;
    return named.count > 0;
}

queries query_inputs(struct arena *arena, const struct query *query)
{
    queries inputs = {0};
    vec_push_all(arena, &inputs, &query->branches);
    vec_each (table, &query->tables)
        if (table->query)
            vec_push(arena, &inputs, table->query);
    vec_each (expr, &query->exprs)
        if (expr->subquery)
            vec_push(arena, &inputs, expr->subquery);
    return inputs;
}

bool query_keeps_rows(const struct query *query)
{
    return query->from && !query->aggregates && !query->distinct;
}

bool query_lists_distinct(const struct query *query)
{
    vec_each (output, &query->outputs)
        if (!query->distinct && (!output->expr || output->reads_many_rows))
            return false;
    return query->distinct ||
           (query->keys.count == query->outputs.count && query->keys.count && !query->having);
}

bool query_expands_rows(const struct query *query)
{
    vec_each (expr, &query->exprs)
        if (expr_gives_rows(expr))
            return true;
    return false;
}

bool query_filters(const struct query *query)
{
    return query->where || query->having || query->qualify || query->limited;
}

bool expr_is_plain_star(const struct expr *expr)
{
    const struct star *star = expr->star;
    return star && expr->clause == CLAUSE_SELECT && !expr->parent && !expr->alias &&
           !expr->args.count && !star->by_pattern && !star->excluded.count &&
           !star->replaced.count && !star->renamed_to.count;
}

struct query *sql_last_step(const struct sql *sql)
{
    struct query *query = sql->root;
    while (query->from && query->from->query && !query->from->query->in_ephemeral &&
           !query->from->column_aliases.count && query->items.count == 1 &&
           expr_is_plain_star(query->items.items[0]) && query_keeps_rows(query) &&
           !query_filters(query))
        query = query->from->query;
    return query;
}

bool expr_is_literal(const struct expr *expr, const char *value)
{
    return expr->kind == EXPR_CONSTANT && text_equal(expr->name, value);
}

bool sources_read_the_same(const struct source *one, const struct source *other)
{
    return one->cte ? one->cte == other->cte : one->relation && one->relation == other->relation;
}

bool source_within(const struct source *part, const struct source *whole)
{
    while (part && part != whole)
        part = part->parent;
    return part != NULL;
}

bool source_is_visible(const struct source *table, const struct source *whole)
{
    for (; table && table != whole; table = table->parent) {
        const struct source *join = table->parent;
        if (join && join->right == table &&
            (join->join_type == JOIN_SEMI || join->join_type == JOIN_ANTI))
            return false;
    }
    return table != NULL;
}

struct source *source_padded_by(const struct source *source)
{
    for (struct source *join; (join = source->parent); source = join) {
        enum join_type pads = source == join->left ? JOIN_RIGHT : JOIN_LEFT;
        if (join->kind == SOURCE_JOIN && (join->join_type == pads || join->join_type == JOIN_FULL))
            return join;
    }
    return NULL;
}

struct source *source_leading(struct source *source)
{
    while (source->left)
        source = source->kind == SOURCE_JOIN && source->join_type == JOIN_RIGHT ? source->right
                                                                                : source->left;
    return source;
}

sources query_driving_sources(struct arena *arena, struct query *query, bool stop_at_ephemeral)
{
    sources driving = {0};
    queries pending = {0};
    unsigned visit = ++query->sql->visits;
    vec_push(arena, &pending, query);
    while (pending.count) {
        struct query *next = pending.items[--pending.count];
        bool is_union = text_equal(next->set_operator, "union");
        for (size_t i = is_union ? next->branches.count : next->branches.count > 0; i > 0; i--)
            vec_push(arena, &pending, next->branches.items[i - 1]);
        struct source *leading = next->from ? source_leading(next->from) : NULL;
        struct cte *cte = leading ? leading->cte : NULL;
        if (!leading || (cte && cte->visit == visit))
            continue;
        if (cte)
            cte->visit = visit;
        if (leading->kind == SOURCE_RELATION || (cte && cte->ephemeral && stop_at_ephemeral))
            vec_push(arena, &driving, leading);
        else if (leading->query)
            vec_push(arena, &pending, leading->query);
    }
    return driving;
}

bool source_is_filtered(const struct source *source)
{
    for (; source->query && source->query->from; source = source_leading(source->query->from))
        if (query_filters(source->query))
            return true;
    return false;
}

const char *source_label(const struct source *source)
{
    if (source->kind == SOURCE_JOIN)
        return source_label(source_leading((struct source *)source));
    if (source->cte && source->cte->ephemeral)
        return source->cte->ephemeral;
    if (source->path.count)
        return source->path.items[source->path.count - 1];
    return source->name ? source->name : "a subquery";
}
