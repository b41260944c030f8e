/* The draft does not pass by filtering the awkward rows away, or by joining everything to
 * everything. */
#include "lib/base/text.h"
#include "lib/sql/probe.h"
#include "orchestrator/llm/guards/draft.h"

/* A column compared with a constant. */
struct condition {
    const struct expr *whole;
    const char *column, *value;
};
typedef VEC(struct condition) conditions;

static bool is_comparison(const struct expr *expr)
{
    return expr->kind == EXPR_OPERATOR &&
           TEXT_IS_ANY(expr->name, "=", "<>", "<", ">", "<=", ">=", "in", "between", "~~", "!~~",
                       "~~*", "!~~*", "is distinct from", "is not distinct from");
}

/* A rank or a count is another guard's business. */
static bool is_computed_over_rows(struct field *field)
{
    const struct output *output = field_origin(field)->output;
    return output && output->expr &&
           (output->expr->kind == EXPR_WINDOW || expr_is(output->expr, "count"));
}

static void add_conditions(struct arena *arena, conditions *list, struct expr *comparison)
{
    fields named = expr_fields(arena, comparison);
    if (!named.count || is_computed_over_rows(named.items[0]))
        return;
    vec_each (operand, &comparison->args) {
        const struct expr *value = operand;
        while (value->kind == EXPR_CAST && value->args.count)
            value = value->args.items[0];
        if (value->kind == EXPR_CONSTANT && !comparison->args.items[0]->partitions.count)
            vec_push(arena, list,
                     (struct condition){comparison, named.items[0]->name, value->name});
    }
}

static conditions conditions_of(struct arena *arena, const struct sql *sql)
{
    conditions list = {0};
    vec_each (query, &sql->queries)
        vec_each (expr, &query->exprs)
            if (query_is_own(query) && expr->clause != CLAUSE_SELECT && is_comparison(expr))
                add_conditions(arena, &list, expr);
    return list;
}

static bool is_stated(const struct draft *draft, const struct condition *condition)
{
    return text_mentions(draft->intent, condition->value) ||
           text_mentions(draft->intent, condition->column);
}

/* A measured finding may name the values to leave out, as that of the status filter does. */
static bool is_measured(const struct draft *draft, const struct condition *condition)
{
    json_each (fail, draft->fails)
        if (json_is(fail, "check", "value.3") &&
            text_mentions(json_text(fail, "message"), condition->value))
            return true;
    return false;
}

static bool corrects_old_condition(const struct draft *draft, const conditions *old,
                                   const struct condition *condition)
{
    vec_each (before, old)
        if (text_equal_nocase(before.column, condition->column))
            return true;
    return !draft->has_old_rows && text_mentions(draft->subject->source, condition->value);
}

bool draft_adds_stated_filter(const struct draft *draft)
{
    conditions list = conditions_of(draft->arena, draft->sql);
    vec_each (condition, &list)
        if (draft_adds(draft, condition.whole) &&
            (text_mentions(draft->intent, condition.value) || is_measured(draft, &condition)))
            return true;
    return false;
}

static size_t count_keyless_joins(struct arena *arena, const struct sql *sql)
{
    size_t count = 0;
    vec_each (query, &sql->queries)
        vec_each (join, &query->joins)
            count += query_is_own(query) && !join_keys_of(arena, join).left.count;
    return count;
}

int guard_filters(struct error *err, struct draft *draft)
{
    struct arena *arena = draft->arena;
    conditions old = draft->old_sql ? conditions_of(arena, draft->old_sql) : (conditions){0};
    conditions list = conditions_of(arena, draft->sql);
    vec_each (condition, &list)
        if (!is_stated(draft, &condition) && !is_measured(draft, &condition) &&
            !corrects_old_condition(draft, &old, &condition))
            return error_set(err,
                             "it filters on %s, which the task, the spec and YML do not ask for",
                             condition.column);
    if (draft->has_old_rows && draft->old_sql &&
        count_keyless_joins(arena, draft->sql) > count_keyless_joins(arena, draft->old_sql))
        return error_set(err, "it joins without a key");
    return 0;
}
