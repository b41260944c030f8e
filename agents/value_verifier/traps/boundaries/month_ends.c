/* A range of whole months is a day off at one end. */
#include <stdlib.h>
#include <string.h>

#include "agents/facts/conditions.h"
#include "agents/facts/look.h"
#include "agents/facts/null_tests.h"
#include "agents/facts/row_values.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/boundaries/parts.h"
#include "lib/base/text.h"

static const struct kind left_out = {"day-off", STATUS_WARN,
                                     "{} leaves out the {} day of its month",
                                     .hint = "Take the bound too, or name the day beyond it."},
                         taken_in = {"day-off", STATUS_WARN,
                                     "{} also takes the {} day of the next period",
                                     .hint = "End the range before that day."};

static bool ends_a_month(struct subject *subject, struct expr *bound)
{
    static const long lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const char *day = date_literal(bound);
    long month = day ? strtol(day + strlen("2000-"), NULL, 10) : 0;
    if (month < 1 || month > 12)
        return expr_is(expr_computation(subject->workspace, bound), "last_day");
    return strtol(day + strlen("2000-01-"), NULL, 10) >= lengths[month - 1];
}

static bool starts_a_month(struct subject *subject, struct expr *bound)
{
    const char *day = date_literal(bound);
    struct expr *made = expr_computation(subject->workspace, bound);
    return day ? text_ends_with(day, "-01")
               : expr_is(made, "date_trunc") &&
                     TEXT_IS_ANY(made->args.items[0]->name, "month", "quarter", "year");
}

/* It is another first of a month, or the start with whole months or years added. */
static bool is_next_start(struct subject *subject, struct expr *start, struct expr *end)
{
    struct expr *made = expr_core(end);
    if (date_literal(start) && date_literal(end))
        return starts_a_month(subject, start) && starts_a_month(subject, end) &&
               !text_equal(date_literal(start), date_literal(end));
    const char *step = expr_is(made, "+") && made->args.count == 2 &&
                               exprs_alike(subject->arena, made->args.items[0], start)
                           ? expr_sql(subject->arena, made->args.items[1])
                           : NULL;
    step = text_lower(subject->arena, step ? step : "");
    return (strstr(step, "month") || strstr(step, "year")) && starts_a_month(subject, start);
}

/* A column of firsts of months stands for the months, which a bound names whole. */
static bool holds_days(struct subject *subject, struct expr *value)
{
    const struct speller *speller = subject->speller;
    const char *day = expr_sql(subject->arena, value);
    return reading_int(
        PROBE(subject->prober, point_tentative(look_at_source(subject, value->query->from).first),
              {NULL, SPELL(speller, ROWS_WHERE,
                           SPELL(speller, UNEQUAL, day, spell_start_of(speller, day, "month")))}),
        0);
}

static void check_strict(struct subject *subject, struct expr *test, struct ordering order)
{
    struct arena *arena = subject->arena;
    bool is_last = ends_a_month(subject, order.high) && !date_literal(order.low);
    struct expr *value = is_last ? order.low : order.high;
    enum type_family family = expr_family(value);
    if (is_last ? !type_family_is_moment(family)
                : family != TYPE_DATE || !starts_a_month(subject, order.low) || date_literal(value))
        return;
    patches changes = family == TYPE_TIMESTAMP
                          ? condition_by_day(speller_for(subject, test->query), value)
                          : (patches){0};
    operator_respell(arena, &changes, test, arena_printf(arena, "%s=", test->name));
    struct reading lost = rows_between(subject, test, &changes, NULL, "rows left out");
    if (reading_int(lost, 0) && holds_days(subject, value))
        finding_at_suspect(subject, &left_out, lost,
                           suspect_rewritten(arena, test, "take that day too", changes),
                           is_last ? "last" : "first");
}

static void check_whole(struct subject *subject, struct range_test range)
{
    struct arena *arena = subject->arena;
    if (expr_family(range.value) != TYPE_DATE || !is_next_start(subject, range.low, range.high))
        return;
    patches changes = {0};
    comparison_leave_end_out(arena, &changes, range.until);
    struct reading extra = rows_between(subject, range.until, NULL, &changes, "rows of that day");
    if (reading_int(extra, 0) && holds_days(subject, range.value))
        finding_at_suspect(subject, &taken_in, extra,
                           suspect_rewritten(arena, range.until, "end before that day", changes),
                           "first");
}

void find_days_off(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    vec_each (test, &all) {
        struct ordering order, lower;
        struct expr **args = test->args.items;
        if (!operand_is_of_row(subject->arena, test))
            continue;
        if (expr_is(test, "between"))
            check_whole(subject, (struct range_test){args[0], args[1], args[2], test, test});
        if (!ordering_of(&order, test))
            continue;
        if (order.is_strict)
            check_strict(subject, test, order);
        vec_each (from, expr_fellow_conjuncts(test))
            if (!order.is_strict && ordering_of(&lower, from) && !lower.is_strict &&
                exprs_alike(subject->arena, lower.high, order.low))
                check_whole(subject,
                            (struct range_test){order.low, lower.low, order.high, from, test});
    }
}
