/* A name gives a unit or a number of periods, and the SQL works with another. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "agents/facts/windows.h"
#include "agents/value_verifier/traps/claims/parts.h"
#include "lib/base/text.h"

static const struct kind
    other_unit = {"other-unit", STATUS_WARN, "{} is in {}", .hint = "Convert it, or rename it."},
    other_span = {"other-span", STATUS_WARN, "{} reaches over {}",
                  .hint = "Set the number that its name has, or rename it. A frame of N PRECEDING "
                          "holds the current one too."},
    early_age = {"other-unit", STATUS_WARN, "{} counts {}, and not whole years",
                 .hint = "Take one off until the anniversary."};

static const struct unit {
    const char *name, *short_name;
    double seconds;
} units[] = {{"millisecond", "ms", 0.001}, {"second", "sec", 1},    {"minute", "mins", 60},
             {"hour", "hr", 3600},         {"day", "day", 86400},   {"week", "week", 604800},
             {"month", "month", 2629800},  {"year", "yr", 31557600}};

/* NULL unless the name has exactly one, which is not that of a rate or a period. */
static const struct unit *unit_named(struct arena *arena, const char *name)
{
    const struct unit *found = NULL;
    strings words = text_split(arena, name, "_");
    vec_each (word, &words)
        for (size_t i = 0; i < COUNT_OF(units); i++) {
            bool is_plural = text_equal_nocase(word, arena_printf(arena, "%ss", units[i].name));
            if (!is_plural && !text_equal_nocase(word, units[i].short_name) &&
                !text_equal_nocase(word, units[i].name))
                continue;
            bool is_measure = is_plural || (!text_equal(units[i].short_name, units[i].name) &&
                                            text_equal_nocase(word, units[i].short_name));
            if (found || !is_measure || strpbrk(name, DIGITS))
                return NULL;
            found = &units[i];
        }
    return found;
}

static const struct unit *unit_written(struct arena *arena, const struct expr *part)
{
    for (size_t i = 0; part->is_string && i < COUNT_OF(units); i++)
        if (text_equal(name_singular(arena, part->name), units[i].name))
            return &units[i];
    return NULL;
}

/* NULL unless it is a difference of two moments. */
static const struct unit *unit_of_difference(struct arena *arena, const struct expr *call)
{
    return expr_is(call, "date_diff") && call->args.count == 3
               ? unit_written(arena, call->args.items[0])
               : NULL;
}

/* 0 unless it is a number, or a product of such. */
static double number_of(const struct expr *expr)
{
    if (expr_is(expr, "*") && expr->args.count == 2)
        return number_of(expr->args.items[0]) * number_of(expr->args.items[1]);
    return expr->kind == EXPR_CONSTANT && !expr->is_string ? strtod(expr->name, NULL) : 0;
}

/* What 1 of a value stands for, and the last literals that made it so. */
struct scale {
    double seconds; /* 0 when it is no length of time */
    struct expr *unit, *divisor;
};

static struct scale scale_of(struct arena *arena, struct expr *expr)
{
    struct expr **args = expr->args.items;
    const struct unit *written = unit_of_difference(arena, expr);
    if (written)
        return (struct scale){written->seconds, args[0], NULL};
    if (expr->field) {
        const struct unit *unit = unit_named(arena, expr->field->name);
        return (struct scale){.seconds = unit ? unit->seconds : 0};
    }
    bool is_epoch =
        expr_is(expr, "epoch") || (expr_is(expr, "date_part") && expr_is_literal(args[0], "epoch"));
    if (is_epoch)
        return (struct scale){.seconds = 1};
    if (expr_is(expr, "to_milliseconds") && expr_is(args[0], "-"))
        return (struct scale){.seconds = 1e-3};
    if ((expr_is(expr, "/") || expr_is(expr, "*")) && expr->args.count == 2 &&
        number_of(args[1]) > 0) {
        struct scale scale = scale_of(arena, args[0]);
        bool divides = expr_is(expr, "/");
        scale.seconds *= divides ? number_of(args[1]) : 1 / number_of(args[1]);
        scale.divisor = divides ? args[1] : scale.divisor;
        return scale;
    }
    bool keeps =
        expr->kind == EXPR_CAST || (expr->kind == EXPR_CALL && expr->args.count &&
                                    TEXT_IS_ANY(expr->name, "round", "floor", "ceil", "abs",
                                                "coalesce", "sum", "avg", "min", "max", "median"));
    return keeps ? scale_of(arena, args[0]) : (struct scale){0};
}

/* A month may be taken as 30 days, and a year as 360. */
static bool are_near(double one, double other)
{
    return fabs(one / other - 1) < 0.1;
}

void check_named_unit(struct subject *subject, struct expr *item)
{
    struct arena *arena = subject->arena;
    const struct unit *named = unit_named(arena, item->alias), *given = NULL;
    struct scale scale = named ? scale_of(arena, item) : (struct scale){0};
    if (!named || !(scale.seconds > 0) || are_near(scale.seconds, named->seconds))
        return;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        given = are_near(scale.seconds, units[i].seconds) ? &units[i] : given;
    double factor = named->seconds / scale.seconds;
    /* Any other factor may be a working day, or a share. */
    if (!given && !are_near(factor, 10) && !are_near(factor, 0.1) && !are_near(factor, 0.6))
        return;
    struct rewrite rewrite = {.summary = arena_printf(arena, "give it in %ss", named->name)};
    const char *unit = scale.unit ? expr_sql(arena, scale.unit) : NULL;
    if (scale.divisor)
        patch_replace(arena, &rewrite.patches, scale.divisor->span,
                      arena_printf(arena, "%.1f", number_of(scale.divisor) * factor));
    else if (unit)
        patch_replace(arena, &rewrite.patches, scale.unit->span,
                      *unit == '\'' ? spell_text(subject->speller, named->name) : named->name);
    else
        patch_around(arena, &rewrite.patches, item->span,
                     factor > 1 ? SPELL(subject->speller, DIVIDED, PATCH_HOLE,
                                        arena_printf(arena, "%.1f", factor))
                                : SPELL(subject->speller, TIMES, PATCH_HOLE,
                                        arena_printf(arena, "%g", 1 / factor)));
    claim_report(subject, &other_unit, item,
                 given ? arena_printf(arena, "%ss", given->name) : "another unit", rewrite);
}

/* The one number in a name; else 0. */
static long number_named(const char *name)
{
    char *rest;
    long number = strtol(name + strcspn(name, DIGITS), &rest, 10);
    return strpbrk(rest, DIGITS) ? 0 : number;
}

/* The token that holds N, in a frame from N PRECEDING to the current row; else -1. */
static int frame_length(const struct tokens *tokens, const struct expr *window)
{
    if (!window->orders.count || !text_starts_with(window->detail, "EXPR_PRECEDING") ||
        !strstr(window->detail, " CURRENT_ROW_"))
        return -1;
    struct range frame = span_range(tokens, window_frame_span(window));
    for (int i = frame.first; i < frame.end; i++)
        if (tokens->list.items[i].kind == TOKEN_NUMBER ||
            tokens->list.items[i].kind == TOKEN_STRING)
            return i;
    return -1;
}

void check_named_span(struct subject *subject, struct expr *item)
{
    struct arena *arena = subject->arena;
    const struct tokens *tokens = subject->sql->tokens;
    long named = number_named(item->alias);
    exprs nodes = named > 1 ? expr_nodes(arena, item) : (exprs){0};
    struct rewrite rewrite = {.summary = arena_printf(arena, "end the frame after %ld", named)};
    vec_each (window, &nodes) {
        int at = window->kind == EXPR_WINDOW ? frame_length(tokens, window) : -1;
        const char *text = at < 0 ? "" : sql_text(arena, subject->sql, tokens->list.items[at].span);
        if (at < 0 || number_named(text) != named ||
            !span_holds(item->span, tokens->list.items[at].span))
            continue;
        /* Along instants, N days back is N days. */
        if (text_starts_with(window->detail, "EXPR_PRECEDING_RANGE") &&
            operand_family(window->orders.items[0]) == TYPE_TIMESTAMP)
            continue;
        size_t start = strcspn(text, DIGITS);
        patch_replace(arena, &rewrite.patches, tokens->list.items[at].span,
                      arena_printf(arena, "%.*s%ld%s", (int)start, text, named - 1,
                                   text + start + strspn(text + start, DIGITS)));
    }
    if (rewrite.patches.count)
        claim_report(subject, &other_span, item, arena_printf(arena, "%ld periods", named + 1),
                     rewrite);
}

void check_named_age(struct subject *subject, struct expr *item)
{
    const struct speller *speller = speller_for(subject, item->query);
    struct arena *arena = subject->arena;
    struct expr *call = expr_core(item);
    const struct unit *unit = unit_of_difference(arena, call);
    if (!unit || !text_equal(unit->name, "year") || !name_has(arena, item->alias, "age") ||
        (call != item && item->kind != EXPR_CAST))
        return;
    const char *from = expr_sql(arena, call->args.items[1]),
               *to = expr_sql(arena, call->args.items[2]);
    /* Some warehouses count whole years already, and then it is below the difference of the years.
     */
    const char *counts_turns = SPELL(speller, EQUAL, expr_sql(arena, call),
                                     SPELL(speller, MINUS, SPELL(speller, PART_OF, "year", to),
                                           SPELL(speller, PART_OF, "year", from)));
    const char *is_early =
        SPELL(speller, GREATER, SPELL(speller, DAY_IN_YEAR, from), SPELL(speller, DAY_IN_YEAR, to));
    struct evaluation at = EVALUATE(subject, item, SPELL(speller, BOTH, counts_turns, is_early));
    struct reading early = evaluation_count(subject, at, "rows a year too old", at.values[0]);
    if (!reading_int(early, 0))
        return;
    patches whole = {0};
    patch_around(arena, &whole, call->span,
                 SPELL(speller, MINUS, PATCH_HOLE, SPELL(speller, CHOICE, is_early, "1", "0")));
    finding_measured(
        subject,
        FINDING(subject, &early_age, item->alias, call->span, item->alias, "the turns of the year"),
        early, suspect_rewritten(arena, call, "count whole years", whole));
}
