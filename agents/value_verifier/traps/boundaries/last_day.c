/* Beside a timestamp a date is its midnight, so a range that ends on it loses the rest of the day.
 */
#include <string.h>

#include "agents/facts/conditions.h"
#include "agents/value_verifier/traps/boundaries/parts.h"
#include "lib/base/text.h"

static const struct kind cut_day = {
    "last-day-cut", STATUS_WARN,
    "{} compares a timestamp with a date, and takes only that day's midnight",
    .hint = "Compare the timestamp's date, or end the range before the next day."};

const char *date_literal(const struct expr *expr)
{
    if (expr->kind == EXPR_CAST)
        return date_literal(expr->args.items[0]);
    return expr->is_string && strlen(expr->name) == strlen("2000-01-01") && expr->name[4] == '-'
               ? expr->name
               : NULL;
}

static bool has_lower_bound(struct arena *arena, const struct expr *comparison,
                            const struct expr *timestamp)
{
    vec_each (other, expr_fellow_conjuncts(comparison)) {
        bool is_after = expr_is(other, ">=") || expr_is(other, ">");
        if (other != comparison && (is_after || expr_is(other, "<=") || expr_is(other, "<")) &&
            exprs_alike(arena, other->args.items[!is_after], timestamp))
            return true;
    }
    return false;
}

static bool is_one_day(const struct expr *step)
{
    const struct expr *amount = step->args.count == 1 ? step->args.items[0] : step;
    return text_equal(amount->name, "1") ? amount == step || expr_is(step, "to_days")
                                         : text_equal_nocase(amount->name, "1 day");
}

/* A date, or a midnight that stands for its day, as the day before a month's start does. A day
 * that was added is where the next period starts. */
static bool names_a_day(struct subject *subject, struct expr *end)
{
    struct expr *computed = expr_computation(subject->workspace, end);
    bool steps_a_day = computed->args.count == 2 && is_one_day(computed->args.items[1]);
    if (steps_a_day && expr_is(computed, "+"))
        return false;
    if (expr_family(end) == TYPE_DATE)
        return true;
    if (expr_is(computed, "date_trunc"))
        return text_equal(computed->args.items[0]->name, "day");
    if (!steps_a_day || !expr_is(computed, "-"))
        return false;
    struct expr *start = computed->args.items[0];
    start = expr_is(start, "+") ? start->args.items[0] : start;
    return expr_family(start) == TYPE_DATE ||
           expr_is(expr_computation(subject->workspace, start), "date_trunc");
}

static void check_end(struct subject *subject, struct expr *comparison, struct expr *timestamp,
                      struct expr *end)
{
    const char *literal = date_literal(end);
    if (expr_family(timestamp) != TYPE_TIMESTAMP || !span_known(timestamp->span) ||
        date_literal(timestamp) || !(literal || names_a_day(subject, end)))
        return;
    bool is_equality = expr_is(comparison, "=");
    /* The first of a month is where the next period starts. With no start, a column's date is the
     * moment as of which a state is taken. */
    if (!is_equality && (literal ? text_ends_with(literal, "-01")
                                 : comparison->args.count == 2 &&
                                       !has_lower_bound(subject->arena, comparison, timestamp)))
        return;
    patches by_day = condition_by_day(subject->speller, timestamp);
    struct reading lost = rows_between(subject, comparison, &by_day, NULL, "rows left out");
    if (reading_int(lost, 0))
        finding_at_suspect(subject, &cut_day, lost,
                           (struct suspect){.expr = comparison, .operand = timestamp}, NULL);
}

void find_cut_days(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    vec_each (expr, &all) {
        struct expr **args = expr->args.items;
        /* A join on such an equality finds nothing, which structure.3 reports. */
        bool is_equality = expr_is(expr, "=") && expr->clause != CLAUSE_FROM;
        if (expr_is(expr, "between"))
            check_end(subject, expr, args[0], args[2]);
        else if (expr_is(expr, "<=") || is_equality)
            check_end(subject, expr, args[0], args[1]);
        else if (expr_is(expr, ">="))
            check_end(subject, expr, args[1], args[0]);
    }
}
