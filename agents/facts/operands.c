#include "agents/facts/operands.h"

#include "agents/facts/columns.h"
#include "lib/base/text.h"

static bool is_call(const struct expr *expr)
{
    return expr->kind == EXPR_CALL || expr->kind == EXPR_WINDOW;
}

enum type_family family_of_field(struct field *field)
{
    field = field_origin(field);
    struct output *output = field->output;
    if (output && output->branches.count)
        output = output->branches.items[0];
    if (field->type || !output)
        return type_family_of(field->type);
    return output->expr    ? expr_family(output->expr)
           : output->field ? family_of_field(output->field)
                           : TYPE_UNKNOWN;
}

bool field_is_moment(struct field *field)
{
    return field && type_family_is_moment(family_of_field(field));
}

enum type_family expr_family(struct expr *expr)
{
    if (expr->output && expr->output->expr)
        return expr_family(expr->output->expr);
    struct field *field = expr->output ? expr->output->field : expr->field;
    if (field)
        return expr->members ? TYPE_UNKNOWN : family_of_field(field);
    if (expr->kind == EXPR_CAST)
        return type_family_of(expr->name);
    if (expr->kind == EXPR_CASE)
        return expr_family(expr->args.items[1]);
    if (expr_is(expr, "scalar") && expr->subquery->items.count == 1)
        return expr_family(expr->subquery->items.items[0]);
    if (expr->classes && text_equal_nocase(expr->name, "current_date"))
        return TYPE_DATE;
    if ((expr_is(expr, "+") || expr_is(expr, "-")) && expr->args.count == 2 &&
        expr->args.items[1]->kind == EXPR_CONSTANT && !expr->args.items[1]->is_string)
        return expr_family(expr->args.items[0]);
    if (!is_call(expr) || !expr->args.count)
        return TYPE_UNKNOWN;
    if (TEXT_IS_ANY(expr->name, "min", "max", "coalesce", "nullif", "least", "greatest", "lag",
                    "lead", "first_value", "last_value", "any_value"))
        return expr_family(expr->args.items[0]);
    if (TEXT_IS_ANY(expr->name, "date", "to_date", "make_date", "last_day"))
        return TYPE_DATE;
    if (TEXT_IS_ANY(expr->name, "to_timestamp", "strptime", "timezone"))
        return TYPE_TIMESTAMP;
    return TEXT_IS_ANY(expr->name, "trim", "ltrim", "rtrim", "replace", "substring", "left",
                       "right", "split_part", "regexp_extract", "regexp_replace", "lower", "upper",
                       "json_extract_string")
               ? TYPE_TEXT
               : TYPE_UNKNOWN;
}

struct expr *expr_core(struct expr *expr)
{
    if (expr->output && expr->output->expr)
        return expr_core(expr->output->expr);
    bool is_pair = expr->args.count == 2;
    if (is_pair && expr_is(expr, "*") && expr_is_constant(expr->args.items[0]))
        return expr_core(expr->args.items[1]);
    bool is_wrapper =
        expr->kind == EXPR_CAST || (expr_is(expr, "round") && expr->args.count) ||
        (is_pair && expr_is_constant(expr->args.items[1]) && expr->kind != EXPR_WINDOW &&
         TEXT_IS_ANY(expr->name, "*", "/", "coalesce", "nullif"));
    return is_wrapper ? expr_core(expr->args.items[0]) : expr;
}

struct expr *expr_computation(struct workspace *workspace, struct expr *expr)
{
    enum { MOST_STEPS = 32 };
    expr = expr_core(expr);
    for (int step = 0; expr->field && step < MOST_STEPS; step++) {
        struct expr *definition = field_definition(workspace, expr->field);
        if (!definition)
            break;
        expr = expr_core(definition);
    }
    return expr;
}

static const struct expr *past_alias(const struct expr *expr)
{
    return expr->output && expr->output->expr ? past_alias(expr->output->expr) : expr;
}

bool exprs_alike(struct arena *arena, const struct expr *one, const struct expr *other)
{
    one = past_alias(one);
    other = past_alias(other);
    if (one->field || other->field)
        return one->field == other->field;
    const struct tokens *tokens = one->query->sql->tokens;
    return span_known(one->span) && text_equal(tokens_canonical(arena, tokens, one->span),
                                               tokens_canonical(arena, tokens, other->span));
}

bool exprs_have_alike(struct arena *arena, const exprs *list, const struct expr *expr)
{
    vec_each (item, list)
        if (exprs_alike(arena, item, expr))
            return true;
    return false;
}

struct field *field_within(struct field *field, const struct query *query)
{
    while (field && field->source->owner != query)
        field = field->output ? field->output->field : NULL;
    return field;
}

struct expr *output_written(struct output *output)
{
    struct expr *last = NULL;
    for (; output && query_is_own(output->query);
         output = output->field && !output->field->twin ? output->field->output : NULL)
        last = output->expr ? output->expr : last;
    return last;
}

bool expr_is_count(const struct expr *expr)
{
    const struct expr *value =
        expr_is(expr, "sum") && expr->args.count ? expr->args.items[0] : NULL;
    if (value && value->kind == EXPR_CASE)
        return value->args.count == 3 && text_equal(value->args.items[1]->name, "1");
    return expr_is(expr, "count") || expr_is(expr, "count_if");
}

const char *expr_item_name(const struct expr *expr)
{
    while (expr->parent)
        expr = expr->parent;
    return expr->clause == CLAUSE_SELECT ? expr->alias : NULL;
}

struct span expr_bracketed_span(const struct expr *expr)
{
    const struct tokens *tokens = expr->query->sql->tokens;
    struct range range = span_range(tokens, expr->span);
    while (token_is(tokens, range.first - 1, "(") &&
           tokens->list.items[range.first - 1].partner == range.end)
        range = (struct range){range.first - 1, range.end + 1};
    return range_span(tokens, range);
}

exprs exprs_in_scope(struct subject *subject)
{
    exprs found = {0};
    if (subject->in_scope)
        vec_each (expr, subject_exprs(subject))
            if (query_is_measurable(expr->query) && expr->query->from && span_known(expr->span))
                vec_push(subject->arena, &found, expr);
    return found;
}

const char *spell_items(const struct speller *speller, const struct measure *items, size_t count)
{
    strings named = {0};
    for (size_t i = 0; i < count; i++)
        vec_push(speller->arena, &named, SPELL(speller, NAMED, items[i].sql, items[i].name));
    return spell_list(speller, &named);
}

struct point point_evaluating(const struct speller *speller, const struct expr *expr,
                              const char *items)
{
    struct query *query = expr->query;
    bool is_grouped = query->aggregates && expr->clause != CLAUSE_GROUP;
    for (const struct expr *above = expr->parent; above; above = above->parent)
        is_grouped &= !expr_is_aggregate(above);
    if (expr->clause == CLAUSE_WHERE || expr->clause == CLAUSE_FROM)
        return point_tentative(
            point_select(speller, point_source(speller, query->from, NULL), items, ""));
    return point_tentative(
        is_grouped ? point_windowed(speller, query, items)
                   : point_select(speller, point_input(speller, query, NULL), items, ""));
}

const char *spell_tuple(const struct speller *speller, const strings *keys)
{
    return keys->count == 1
               ? keys->items[0]
               : SPELL(speller, ROW_TEXT, keys->count ? spell_list(speller, keys) : "0");
}

const char *spell_group(const struct speller *speller, struct query *query)
{
    strings keys;
    return query_group_keys(&keys, speller->arena, query) ? spell_tuple(speller, &keys) : NULL;
}

struct reading rows_between(struct subject *subject, struct expr *condition, const patches *wider,
                            const patches *narrower, const char *name)
{
    const struct speller *speller = subject->speller;
    struct query *query = condition->query;
    bool is_filter = condition->clause == CLAUSE_WHERE || condition->clause == CLAUSE_FROM;
    while (is_filter && condition->parent)
        condition = condition->parent;
    const char *wide = patches_apply(subject->arena, query->sql->text, condition->span, wider);
    const char *narrow = patches_apply(subject->arena, query->sql->text, condition->span, narrower);
    struct point rows =
        point_evaluating(speller, condition, ITEMS(speller, {"_wide", wide}, {"_narrow", narrow}));
    vec_each (join, &query->joins) {
        if (join->condition != condition)
            continue;
        rows = point_source(speller, join, NULL);
        rows.from = SPELL(speller, JOIN_ON, point_source(speller, join->left, NULL).from,
                          point_source(speller, join->right, NULL).from, wide);
        rows = point_select(speller, point_tentative(rows),
                            ITEMS(speller, {"_wide", "true"}, {"_narrow", narrow}), "");
    }
    return PROBE(subject->prober, point_where(speller, rows, "_wide"),
                 {name, SPELL(speller, ROWS_WHERE, SPELL(speller, NOT_TRUE, "_narrow"))},
                 {NULL, SPELL(speller, ROWS)});
}
