/* Walks the tree in the order in which names come into scope. */
#include <stdlib.h>

#include "lib/base/text.h"
#include "lib/sql/inspect.h"
#include "lib/sql/stages.h"

struct binder {
    struct arena *arena;
    const struct sql_reading *reading;
    struct sql *sql;
    bool is_too_long; /* a chain of queries */
};

/* Past a limit, nothing more is bound. */
static bool has_stopped(const struct binder *binder)
{
    return binder->is_too_long || binder->sql->column_count > SQL_COLUMN_LIMIT;
}

static void bind_query(struct binder *binder, struct query *query);

static void note_input(struct binder *binder, struct query *query, const struct query *input)
{
    if (input->height >= query->height)
        query->height = input->height + 1;
    binder->is_too_long |= query->height > SQL_CHAIN_LIMIT;
}

/* `address.*` and `db.orders.*`: of a qualifier, only a table's name stays. */
static void settle_star(struct expr *star)
{
    strings *path = &star->path;
    if (query_table(star->query, path->items[path->count - 1])) {
        *path = (strings){path->items + path->count - 1, 1, 1};
        return;
    }
    struct expr *whole = column_from_path(star->query, star->clause, star, *path, star->location);
    vec_push(star->query->sql->arena, &star->args, whole);
    vec_push(star->query->sql->arena, &star->query->exprs, whole);
    star->star->by_pattern = true;
}

static void bind_expr(struct binder *binder, struct expr *expr)
{
    if (!expr || has_stopped(binder))
        return;
    if (expr->kind == EXPR_COLUMN)
        resolve_column(expr);
    if (expr->star && expr->path.count)
        settle_star(expr);
    if (expr->subquery) {
        expr->subquery->in_expression = true;
        bind_query(binder, expr->subquery);
        note_input(binder, expr->query, expr->subquery);
    }
    if (expr->kind == EXPR_CALL && expr->clause != CLAUSE_FROM)
        expr->query->aggregates |= (expr->classes & FUNCTION_AGGREGATE) != 0;
    exprs children = expr_children(binder->arena, expr);
    vec_each (child, &children)
        bind_expr(binder, child);
    if (expr->kind == EXPR_CALL && expr->path.count && binder->reading->syntax->method_calls)
        resolve_receiver(expr);
}

static bool names_earlier_table(const struct source *source)
{
    for (struct query *scope = source->owner; scope; scope = scope->parent) {
        const struct source *table = query_table(scope, source->path.items[0]);
        if (table && table->is_bound)
            return true;
    }
    return false;
}

/* `from t, t.items` is `from t, unnest(t.items)`. */
static void turn_into_unnest(struct arena *arena, struct source *source)
{
    struct query *query = source->owner;
    struct expr *call = NEW(arena, struct expr);
    *call = (struct expr){.kind = EXPR_CALL,
                          .name = "unnest",
                          .span = source->name_span,
                          .location = source->name_span.start,
                          .query = query,
                          .clause = CLAUSE_FROM};
    struct expr *column = column_from_path(query, CLAUSE_FROM, call, source->path, call->location);
    vec_push(arena, &call->args, column);
    vec_push(arena, &query->exprs, call);
    vec_push(arena, &query->exprs, column);
    vec_push(arena, &source->args, call);
    source->kind = SOURCE_OTHER;
    source->path = (strings){0};
}

static void look_up_table(struct binder *binder, struct source *source)
{
    const struct sql_resolver *resolver = binder->reading->resolver;
    if ((source->cte = source_visible_cte(source))) {
        source->kind = SOURCE_QUERY;
        source->query = source->cte->query;
        return;
    }
    if (resolver)
        source->relation = resolver->find(resolver->context, &source->path);
    if (!source->relation && binder->reading->syntax->paths_are_sources && source->path.count > 1 &&
        names_earlier_table(source))
        turn_into_unnest(binder->arena, source);
}

static void bind_source(struct binder *binder, struct source *top);

/* Its left side is bound already. */
static void bind_one_source(struct binder *binder, struct source *source)
{
    if (source->right)
        bind_source(binder, source->right);
    source->owner->binding = source;
    if (source->query)
        bind_query(binder, source->query);
    else if (source->kind == SOURCE_RELATION)
        look_up_table(binder, source);
    if (source->query)
        note_input(binder, source->owner, source->query);
    bind_expr(binder, source->condition);
    vec_each (arg, &source->args)
        bind_expr(binder, arg);
    if (has_stopped(binder))
        return;
    if (source->kind == SOURCE_JOIN)
        add_join_fields(source);
    else if (source->kind == SOURCE_OTHER)
        add_other_fields(source, binder->reading);
    else if (source->query)
        add_query_fields(source);
    else
        add_column_fields(source, source->relation ? source->relation->columns : (columns){0});
    source->is_bound = true;
}

static void bind_source(struct binder *binder, struct source *top)
{
    struct source *source = top;
    while (source->left)
        source = source->left;
    for (; source != top->parent; source = source->parent)
        bind_one_source(binder, source);
}

static void bind_keys(struct binder *binder, struct query *query, const exprs *keys)
{
    vec_each (key, keys) {
        bind_expr(binder, key);
        long ordinal =
            key->kind == EXPR_CONSTANT && !key->is_string ? strtol(key->name, NULL, 10) : 0;
        if (ordinal > 0 && (size_t)ordinal <= query->outputs.count)
            key->output = query->outputs.items[ordinal - 1];
    }
}

static void list_keys(struct arena *arena, struct query *query)
{
    vec_each (key, &query->groups)
        vec_push(arena, &query->keys, key->output && key->output->expr ? key->output->expr : key);
    vec_each (output, &query->outputs)
        if (query->group_by_all && output->expr && !output->reads_many_rows)
            vec_push(arena, &query->keys, output->expr);
}

static void bind_query(struct binder *binder, struct query *query)
{
    const struct query *parent = query->parent;
    query->in_expression |= parent && parent->in_expression;
    query->in_ephemeral = (query->cte && query->cte->ephemeral) || (parent && parent->in_ephemeral);
    vec_each (cte, &query->ctes)
        bind_query(binder, cte->query);
    vec_each (branch, &query->branches) {
        bind_query(binder, branch);
        note_input(binder, query, branch);
    }
    if (query->from)
        bind_source(binder, query->from);
    query->binding = NULL;
    if (has_stopped(binder))
        return;
    add_branch_outputs(query);
    vec_each (item, &query->items) {
        bind_expr(binder, item);
        if (!has_stopped(binder))
            add_item_outputs(item);
    }
    bind_expr(binder, query->where);
    bind_keys(binder, query, &query->groups);
    bind_expr(binder, query->having);
    bind_expr(binder, query->qualify);
    bind_keys(binder, query, &query->distinct_on);
    bind_keys(binder, query, &query->orders);
    vec_each (extra, &query->extras)
        bind_expr(binder, extra);
    list_keys(binder->arena, query);
    query->aggregates |= query->groups.count || query->group_by_all;
    vec_push(binder->arena, &query->sql->queries, query);
}

static void mark_live(struct sql *sql)
{
    queries live = {0};
    sql->root->is_live = true;
    vec_push(sql->arena, &live, sql->root);
    vec_each (query, &live) {
        vec_each (table, &query->tables)
            if (table->cte)
                table->cte->uses++;
        queries inputs = query_inputs(sql->arena, query);
        vec_each (input, &inputs) {
            if (!input->is_live)
                vec_push(sql->arena, &live, input);
            input->is_live = true;
        }
    }
}

int bind_statement(struct error *err, struct sql *sql, const struct sql_reading *reading)
{
    struct binder binder = {.arena = sql->arena, .reading = reading, .sql = sql};
    bind_query(&binder, sql->root);
    if (binder.is_too_long)
        return error_set(err, "its SQL has a chain of over %d queries that each read the last",
                         SQL_CHAIN_LIMIT);
    if (has_stopped(&binder))
        return error_set(err, "its queries and tables have over %d columns in all",
                         SQL_COLUMN_LIMIT);
    mark_live(sql);
    return 0;
}
