/* The draft does not pass by filtering the awkward rows away, or by joining everything to
 * everything, and it keeps the author's filters. */
#include "agents/llm/guards/draft.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"

/* A condition that picks rows by their own values, as against one that pairs two tables' rows. */
struct filter {
    const struct expr *whole;
    const char *column;
    strings values; /* none in `where is_paid` or `where deleted_at is null` */
};
typedef VEC(struct filter) filters;

static strings constant_operands(struct arena *arena, const struct expr *test)
{
    strings values = {0};
    vec_each (operand, &test->args) {
        while (operand->kind == EXPR_CAST && operand->args.count)
            operand = operand->args.items[0];
        if (operand->kind == EXPR_CONSTANT)
            vec_push(arena, &values, operand->name);
    }
    return values;
}

/* The IS NULL of `o.day < v.valid_to or v.valid_to is null`. */
static bool is_open_end(struct arena *arena, const struct expr *test, const struct field *end)
{
    if (!expr_is(test->parent, "or"))
        return false;
    vec_each (bound, &test->parent->args) {
        bool reads_end = false, reads_other_table = false;
        fields named = expr_fields(arena, bound);
        vec_each (field, &named) {
            reads_end |= field == end;
            reads_other_table |= field->source != end->source;
        }
        if (reads_end && reads_other_table &&
            TEXT_IS_ANY(bound->name, "<", "<=", ">", ">=", "between"))
            return true;
    }
    return false;
}

/* IS NOT NULL drops only rows that lack the value, and an anti-join is spelled with IS NULL. */
static bool is_plumbing(struct arena *arena, const struct expr *test, const struct field *field)
{
    if (!expr_is(test, "is null"))
        return expr_is(test, "is not null");
    return (test->clause == CLAUSE_WHERE && source_padded_by(field->source)) ||
           is_open_end(arena, test, field);
}

static void add_filter(struct arena *arena, filters *list, struct expr *test)
{
    fields named = expr_fields(arena, test);
    if (!named.count || is_plumbing(arena, test, named.items[0]))
        return;
    struct filter filter = {test, field_origin(named.items[0])->name,
                            constant_operands(arena, test)};
    bool has_operand = filter.values.count > 0;
    exprs nodes = expr_nodes(arena, test);
    vec_each (node, &nodes) {
        bool pairs =
            node->subquery || (node->field && node->field->source != named.items[0]->source);
        const struct expr *value = expr_definition(node); /* a rank is another guard's business */
        if (value->kind == EXPR_WINDOW || expr_is(value, "count") || (pairs && !has_operand))
            return;
        if (node->kind == EXPR_CONSTANT && !has_operand)
            vec_push(arena, &filter.values, node->name);
    }
    vec_push(arena, list, filter);
}

static void add_condition(struct arena *arena, filters *list, struct expr *condition)
{
    if (expr_is(condition, "and") || expr_is(condition, "or") || expr_is(condition, "not"))
        vec_each (operand, &condition->args)
            add_condition(arena, list, operand);
    else if (condition)
        add_filter(arena, list, condition);
}

/* `sum(x) filter (where …)` and `sum(case when … then x end)` leave rows out too. */
static void add_aggregate_conditions(struct arena *arena, filters *list, struct expr *aggregate)
{
    add_condition(arena, list, aggregate->filter);
    exprs nodes = expr_nodes(arena, aggregate);
    vec_each (node, &nodes)
        for (size_t i = 0; node->kind == EXPR_CASE && i + 1 < node->args.count; i += 2)
            add_condition(arena, list, node->args.items[i]);
}

static filters filters_of(struct arena *arena, const struct sql *sql)
{
    filters list = {0};
    vec_each (query, &sql->queries) {
        if (!query_is_own(query))
            continue;
        vec_each (join, &query->joins)
            add_condition(arena, &list, join->condition);
        add_condition(arena, &list, query->where);
        add_condition(arena, &list, query->having);
        add_condition(arena, &list, query->qualify);
        vec_each (expr, &query->exprs)
            if (expr_is_aggregate(expr))
                add_aggregate_conditions(arena, &list, expr);
    }
    return list;
}

/* People say "positive" or "is active", and not the 0 or the true that SQL needs for it. */
static bool goes_without_saying(const char *value)
{
    return TEXT_IS_ANY(value, "", "0", "t", "f", "true", "false");
}

/* The domain names the statuses that value.3 wants left out. */
static bool value_is_stated(const struct draft *draft, const char *value)
{
    const struct domain *domain = draft->subject->workspace->domain;
    return text_mentions(draft->intent, value) || (domain && draft_mends(draft, "value.3") &&
                                                   strings_has_nocase(&domain->spellings, value));
}

static bool is_stated(const struct draft *draft, const struct filter *filter)
{
    bool names_column = text_mentions(draft->intent, filter->column);
    vec_each (value, &filter->values)
        if (!value_is_stated(draft, value) && !(names_column && goes_without_saying(value)))
            return false;
    return names_column || filter->values.count;
}

/* How many values the column is tested against; -1 if it is not tested. */
static int count_values(struct arena *arena, const filters *list, const char *column)
{
    strings values = {0};
    bool is_tested = false;
    vec_each (filter, list) {
        if (!text_equal_nocase(filter.column, column))
            continue;
        is_tested = true;
        vec_each (value, &filter.values)
            if (!goes_without_saying(value))
                strings_add_once(arena, &values, value);
    }
    return is_tested ? (int)values.count : -1;
}

/* SQL that does not build may misspell the column, or not parse, so only its text can tell. */
static bool was_written(const struct draft *draft, const struct filter *filter)
{
    vec_each (value, &filter->values)
        if (!text_mentions(draft->subject->source, value))
            return false;
    return true;
}

static int check_added(struct error *err, const struct draft *draft, const filters *before,
                       const filters *after)
{
    struct arena *arena = draft->arena;
    vec_each (filter, after) {
        bool corrects =
            count_values(arena, after, filter.column) <= count_values(arena, before, filter.column);
        bool defines_new_column =
            filter.whole->clause == CLAUSE_SELECT && draft_mends(draft, "structure.2");
        if (!corrects && !defines_new_column && !is_stated(draft, &filter) &&
            (draft->old_columns || !was_written(draft, &filter)))
            return error_set(err,
                             "it filters on %s in a way that the task, the spec and YML do not ask "
                             "for",
                             filter.column);
    }
    return 0;
}

static int check_kept(struct error *err, const struct draft *draft, const filters *before,
                      const filters *after)
{
    vec_each (filter, before)
        if (count_values(draft->arena, after, filter.column) < 0)
            return error_set(err, "it drops the filter on %s", filter.column);
    return 0;
}

bool draft_adds_stated_filter(const struct draft *draft)
{
    filters list = filters_of(draft->arena, draft->sql);
    vec_each (filter, &list)
        vec_each (value, &filter.values)
            if (filter.whole->clause != CLAUSE_SELECT && draft_adds(draft, filter.whole) &&
                value_is_stated(draft, value))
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
    filters before = draft->old_sql ? filters_of(arena, draft->old_sql) : (filters){0};
    filters after = filters_of(arena, draft->sql);
    if (check_added(err, draft, &before, &after) < 0)
        return -1;
    if (!draft->old_columns || !draft->old_sql)
        return 0;
    if (count_keyless_joins(arena, draft->sql) > count_keyless_joins(arena, draft->old_sql))
        return error_set(err, "it joins without a key");
    return draft_mends_meaning(draft) ? 0 : check_kept(err, draft, &before, &after);
}
