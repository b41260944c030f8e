#include "agents/facts/evaluation.h"

bool expr_can_be_evaluated(struct arena *arena, struct expr *expr)
{
    if (!span_known(expr->span) || !query_is_measurable(expr->query) || !expr->query->from ||
        expr->clause > CLAUSE_WHERE)
        return false;
    exprs nodes = expr_nodes(arena, expr);
    vec_each (node, &nodes)
        if (node->is_parameter || expr_gives_rows(node) || node->star || node->subquery ||
            node->kind == EXPR_OTHER || expr_volatility(node) & VOLATILE_CHANCE)
            return false;
    return true;
}

struct evaluation evaluate(struct subject *subject, struct expr *expr, const char *const *values,
                           size_t count)
{
    static const char *const names[] = {"_first", "_second", "_third"};
    const struct expr *whole = expr;
    while (whole->parent && !expr_is_aggregate(whole->parent))
        whole = whole->parent;
    struct evaluation at = {0};
    strings items = {0};
    bool is_of_row = !expr_reads_many_rows(whole);
    for (size_t i = 0; i < count; i++) {
        at.values[i] = is_of_row ? values[i] : names[i];
        vec_push(subject->arena, &items, SPELL(subject->speller, NAMED, values[i], names[i]));
    }
    /* What stands above an aggregate guards its result, and cannot be asked of a row. */
    const struct expr *top = whole->parent;
    while (top && top->parent && top->parent->kind != EXPR_CASE)
        top = top->parent;
    at.guard = is_of_row && !(top && top->parent) ? expr : NULL;
    at.look = !is_of_row                      ? look_at_output(subject, expr->query, &items)
              : expr->clause == CLAUSE_SELECT ? look_at_input(subject, expr->query)
                                              : look_at_source(subject, expr->query->from);
    return at;
}

const char *evaluation_rows(struct subject *subject, struct evaluation at, const char *condition)
{
    return SPELL(subject->speller, ROWS_WHERE,
                 at.guard ? where_reached(subject->speller, at.guard, condition) : condition);
}

struct reading evaluation_count(struct subject *subject, struct evaluation at, const char *name,
                                const char *condition)
{
    return LOOK_FOR(subject, at.look, {name, evaluation_rows(subject, at, condition)},
                    {"rows", SPELL(subject->speller, ROWS)});
}

struct reading rows_unlike(struct subject *subject, struct expr *expr, const char *other)
{
    struct evaluation at = EVALUATE(subject, expr, expr_sql(subject->arena, expr), other);
    return evaluation_count(subject, at, "rows that would change",
                            SPELL(subject->speller, DIFFERENT, at.values[0], at.values[1]));
}

struct reading rows_changed_at(struct subject *subject, struct expr *expr, const patches *changes)
{
    return rows_unlike(subject, expr,
                       patches_apply(subject->arena, subject->sql->text, expr->span, changes));
}
