/* A period that ends before it starts. */
#include "agents/facts/glance.h"
#include "agents/facts/naming.h"
#include "agents/facts/row_values.h"
#include "agents/facts/table.h"
#include "agents/value_verifier/traps/impossible/parts.h"
#include "lib/base/text.h"

#define ORDER_HINT "Check that both moments belong to the same occasion, and which comes first."
static const struct kind
    backwards = {"end-before-start", STATUS_WARN, "{} lies before {}", .hint = ORDER_HINT,
                 .is_about_column = true},
    negative = {"end-before-start", STATUS_WARN,
                "{} is the time between two moments, and is negative", .hint = ORDER_HINT,
                .is_about_column = true},
    reversed = {"end-before-start", STATUS_WARN,
                "{} is the time between two moments, and is negative in nearly every row",
                .hint = "Swap the two moments.", .is_about_column = true};

/* With no word for a claim, the other rows show the direction if at most one in so many differs. */
enum { EXCEPTION_IN = 10 };

static struct expr *own_computation(struct subject *subject, struct output *output)
{
    struct expr *expr = output->expr;
    if (!expr && output->field && field_origin(output->field)->output)
        expr = field_origin(output->field)->output->expr;
    expr = expr ? expr_computation(subject->workspace, expr) : NULL;
    return expr && !expr->field && expr->query->sql == subject->sql && query_is_own(expr->query)
               ? expr
               : NULL;
}

/* The time to today, or to a fixed day, has both signs. */
static bool reads_fixed_day(struct subject *subject, struct expr *expr)
{
    struct lineage lineage = lineage_of_expr(subject->arena, expr);
    vec_each (part, &lineage.exprs)
        if (expr_is_volatile(part) || (part->is_string && text_starts_with(part->name, "20")))
            return true;
    return false;
}

/* What a call gives in another unit, or sums up; or NULL. */
static struct expr *restated(struct expr *call)
{
    return call->kind == EXPR_CALL && call->args.count &&
                   TEXT_IS_ANY(call->name, "epoch", "epoch_ms", "date_part", "avg", "sum", "median")
               ? call->args.items[call->args.count - 1]
               : NULL;
}

static bool is_moment(struct expr *expr)
{
    enum type_family family =
        expr_family(expr_is(expr, "epoch") && restated(expr) ? restated(expr) : expr);
    return type_family_is_moment(family);
}

static bool is_time_between(struct subject *subject, struct expr *expr)
{
    if (restated(expr)) {
        struct expr *inner = expr_computation(subject->workspace, restated(expr));
        return inner->query->sql == subject->sql && is_time_between(subject, inner);
    }
    if (expr->kind == EXPR_CALL)
        return TEXT_IS_ANY(expr->name, "date_diff", "date_sub", "age");
    return expr_is(expr, "-") && expr->args.count == 2 && is_moment(expr->args.items[0]) &&
           is_moment(expr->args.items[1]);
}

static struct reading rows_where(struct subject *subject, const char *greater, const char *less)
{
    const struct speller *speller = subject->speller;
    const char *condition = SPELL(speller, GREATER, greater, less);
    return PROBE(subject->prober, point_tentative(point_table(subject->from)),
                 {"rows that run backwards", SPELL(speller, ROWS_WHERE, condition)},
                 {"rows", SPELL(speller, VALUES, condition)});
}

/* Its two moments, each in the other's place. */
static struct suspect turned_round(struct subject *subject, struct expr *expr)
{
    struct arena *arena = subject->arena;
    while (restated(expr))
        expr = expr_computation(subject->workspace, restated(expr));
    exprs moments = {0};
    vec_each (argument, &expr->args)
        if (!argument->is_string || argument_index == 1)
            vec_push(arena, &moments, argument);
    patches swapped = {0};
    for (size_t i = 0; moments.count == 2 && i < 2; i++)
        patch_replace(arena, &swapped, expr_bracketed_span(moments.items[i]),
                      sql_text(arena, subject->sql, expr_bracketed_span(moments.items[!i])));
    return suspect_rewritten(arena, expr, "swap the two moments", swapped);
}

/* A test against 0 shows that the author knows of both signs. */
static bool is_tested_for_its_sign(struct subject *subject, const struct expr *time)
{
    struct ordering order;
    vec_each (test, subject_exprs(subject))
        if (ordering_of(&order, test) && order.is_strict && order.high->kind == EXPR_CONSTANT &&
            text_equal(order.high->name, "0") && expr_definition(order.low) == time)
            return true;
    return false;
}

/* Whether it is the length of a period that has been found to run backwards. */
static bool is_made_from_any(struct arena *arena, struct expr *time, const outputs *ends)
{
    fields read = lineage_of_expr(arena, time).fields;
    vec_each (end, ends) {
        fields behind = lineage_of_output(arena, end).fields;
        bool reads_all = behind.count > 0;
        vec_each (field, &behind)
            reads_all &= !field->source->relation || vec_has(&read, field);
        if (reads_all)
            return true;
    }
    return false;
}

static void check_duration(struct subject *subject, struct output *output,
                           const outputs *early_ends)
{
    const struct speller *speller = subject->speller;
    struct expr *expr = own_computation(subject, output);
    if (expr && expr->kind == EXPR_CASE && expr->args.count == 3)
        expr = expr_core(expr->args.items[expr->args.items[1]->kind == EXPR_NULL ? 2 : 1]);
    if (!expr || !is_time_between(subject, expr) ||
        NAME_SAYS(subject, output->name, signed_times) || is_tested_for_its_sign(subject, expr) ||
        is_made_from_any(subject->arena, expr, early_ends))
        return;
    const char *time = spell_name(speller, output->name);
    struct reading rows = PROBE(
        subject->prober, point_tentative(point_table(subject->from)),
        {"rows that run backwards", SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NEGATIVE, time))},
        {"rows", SPELL(speller, VALUES, time)},
        {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, NOT_ZERO, time))});
    int64_t back = reading_int(rows, 0), moving = reading_int(rows, 2);
    bool is_claimed = NAME_SAYS(subject, output->name, durations);
    bool is_reversed = back > 2 && (moving - back) * EXCEPTION_IN <= moving;
    if (reads_fixed_day(subject, expr)
            ? is_claimed && is_reversed
            : back && (is_claimed || is_reversed || back * EXCEPTION_IN <= reading_int(rows, 1)))
        finding_measured(subject,
                         FINDING(subject, is_reversed ? &reversed : &negative, output->name,
                                 expr->span, output->name),
                         rows, is_reversed ? turned_round(subject, expr) : (struct suspect){0});
}

static bool names_pair_up(struct subject *subject, const char *start, const char *end)
{
    strings one = text_split(subject->arena, start, "_"),
            other = text_split(subject->arena, end, "_");
    const struct vocabulary *words = subject->workspace->words;
    if (one.count != other.count)
        return false;
    vec_each (word, &one)
        if (!text_equal_nocase(word, other.items[word_index]) &&
            !(strings_has_nocase(&words->starts, word) &&
              strings_has_nocase(&words->ends, other.items[word_index])))
            return false;
    return true;
}

/* The column whose next value ends each row's period; or NULL. */
static struct field *start_behind(struct subject *subject, struct output *end)
{
    struct lineage lineage = lineage_of_output(subject->arena, end);
    vec_each (expr, &lineage.exprs)
        if (expr->kind == EXPR_WINDOW && text_equal(expr->name, "lead") && expr->args.count &&
            expr->args.items[0]->field && expr->orders.count &&
            !text_starts_with(
                expr->orders.items[0]->direction ? expr->orders.items[0]->direction : "", "desc"))
            return field_origin(expr->args.items[0]->field);
    return NULL;
}

/* The relation whose one column it is, in whatever type or zone; or NULL. */
static const struct source *table_copied_from(struct subject *subject, struct output *output)
{
    struct lineage lineage = lineage_of_output(subject->arena, output);
    vec_each (expr, &lineage.exprs)
        if (expr->kind == EXPR_OPERATOR || expr->kind == EXPR_WINDOW || expr_is_aggregate(expr))
            return NULL;
    const struct source *table = NULL;
    vec_each (field, &lineage.fields) {
        if (field->source->kind == SOURCE_RELATION && table)
            return NULL;
        table = field->source->kind == SOURCE_RELATION ? field->source : table;
    }
    return table;
}

static bool check_end(struct subject *subject, const columns *list, struct output *end)
{
    const struct speller *speller = subject->speller;
    struct expr *computed = own_computation(subject, end);
    const struct source *table = table_copied_from(subject, end);
    struct field *led = computed ? start_behind(subject, end) : NULL;
    bool is_early = false;
    vec_each (column, list) {
        struct output *start = query_output(subject->sql->root, column.name);
        if (!start || start == end || !type_is_moment(column.type))
            continue;
        struct field *origin = start->field ? field_origin(start->field) : NULL;
        /* Both as one table has them: the model is not the cause. */
        if (table && table == table_copied_from(subject, start))
            continue;
        if (!(led && origin == led) && !names_pair_up(subject, start->name, end->name))
            continue;
        struct reading rows =
            rows_where(subject, spell_name(speller, start->name), spell_name(speller, end->name));
        is_early |= reading_int(rows, 0) > 0;
        if (reading_int(rows, 0))
            finding_measured(subject,
                             FINDING(subject, &backwards, end->name,
                                     computed ? computed->span : NOWHERE, end->name, start->name),
                             rows, (struct suspect){0});
    }
    return is_early;
}

void find_ends_before_start(struct subject *subject)
{
    const struct glance *glance = subject->in_scope ? glance_model(subject) : NULL;
    if (!glance)
        return;
    outputs early_ends = {0};
    vec_each (column, &glance->sample->columns) {
        struct output *output = query_output(subject->sql->root, column.name);
        if (output && type_is_moment(column.type) &&
            check_end(subject, &glance->sample->columns, output))
            vec_push(subject->arena, &early_ends, output);
    }
    vec_each (column, &glance->sample->columns) {
        struct output *output = query_output(subject->sql->root, column.name);
        if (output && !type_is_moment(column.type) &&
            glance->columns[column_index].variety != ALL_NULL &&
            !glance->columns[column_index].is_ordinary)
            check_duration(subject, output, &early_ends);
    }
}
