/* Points each node at what holds it, and fills each query's lists. */
#include "lib/sql/stages.h"

struct linker {
    struct arena *arena;
    int depth;
    bool is_too_deep;
    size_t most_joins;
};

static void link_query(struct linker *linker, struct query *query, struct query *parent);
static void link_exprs(struct linker *linker, const exprs *list, struct query *query,
                       enum clause clause, struct expr *parent);

static bool descend(struct linker *linker)
{
    linker->is_too_deep |= linker->depth == SQL_NESTING_LIMIT;
    return !linker->is_too_deep && ++linker->depth;
}

static void link_expr(struct linker *linker, struct expr *expr, struct query *query,
                      enum clause clause, struct expr *parent)
{
    if (!expr || !descend(linker))
        return;
    expr->query = query;
    expr->clause = clause;
    expr->parent = parent;
    vec_push(linker->arena, &query->exprs, expr);
    link_exprs(linker, &expr->args, query, clause, expr);
    link_exprs(linker, &expr->partitions, query, clause, expr);
    link_exprs(linker, &expr->orders, query, clause, expr);
    link_expr(linker, expr->filter, query, clause, expr);
    if (expr->star)
        link_exprs(linker, &expr->star->replaced, query, clause, expr);
    if (expr->subquery)
        link_query(linker, expr->subquery, query);
    linker->depth--;
}

static void link_exprs(struct linker *linker, const exprs *list, struct query *query,
                       enum clause clause, struct expr *parent)
{
    vec_each (expr, list)
        link_expr(linker, expr, query, clause, parent);
}

/* Down the left sides and back up in a loop, since a chain of joins may be long. */
static void link_source(struct linker *linker, struct source *top, struct query *query)
{
    if (!top || !descend(linker))
        return;
    struct source *source = top;
    size_t length = 0;
    for (; source->left; source = source->left, length++)
        source->left->parent = source;
    linker->most_joins = length > linker->most_joins ? length : linker->most_joins;
    for (; source != top->parent; source = source->parent) {
        source->owner = query;
        if (source->right)
            source->right->parent = source;
        link_source(linker, source->right, query);
        link_expr(linker, source->condition, query, CLAUSE_FROM, NULL);
        link_exprs(linker, &source->args, query, CLAUSE_FROM, NULL);
        if (source->query)
            link_query(linker, source->query, query);
        vec_push(linker->arena, source->kind == SOURCE_JOIN ? &query->joins : &query->tables,
                 source);
    }
    if (query->joins.count > linker->most_joins)
        linker->most_joins = query->joins.count;
    linker->depth--;
}

static void link_query(struct linker *linker, struct query *query, struct query *parent)
{
    if (!descend(linker))
        return;
    query->parent = parent;
    vec_each (cte, &query->ctes) {
        cte->owner = query;
        link_query(linker, cte->query, query);
    }
    vec_each (branch, &query->branches)
        link_query(linker, branch, query);
    link_exprs(linker, &query->items, query, CLAUSE_SELECT, NULL);
    link_source(linker, query->from, query);
    link_expr(linker, query->where, query, CLAUSE_WHERE, NULL);
    link_exprs(linker, &query->groups, query, CLAUSE_GROUP, NULL);
    link_expr(linker, query->having, query, CLAUSE_HAVING, NULL);
    link_expr(linker, query->qualify, query, CLAUSE_QUALIFY, NULL);
    link_exprs(linker, &query->distinct_on, query, CLAUSE_ORDER, NULL);
    link_exprs(linker, &query->orders, query, CLAUSE_ORDER, NULL);
    link_exprs(linker, &query->extras, query, CLAUSE_LIMIT, NULL);
    linker->depth--;
}

int link_statement(struct error *err, struct sql *sql)
{
    struct linker linker = {.arena = sql->arena};
    link_query(&linker, sql->root, NULL);
    if (linker.is_too_deep)
        return refuse_nesting(err);
    if (linker.most_joins > SQL_CHAIN_LIMIT)
        return error_set(err, "its SQL has %zu joins in one query, and the limit is %d",
                         linker.most_joins, SQL_CHAIN_LIMIT);
    return 0;
}
