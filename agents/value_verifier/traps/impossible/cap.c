/* A CASE sets a cap or a floor, and its other branch passes it. */
#include <stdlib.h>

#include "agents/facts/row_values.h"
#include "agents/value_verifier/traps/impossible/parts.h"

static const struct kind passed = {
    "beyond-cap", STATUS_WARN, "this CASE holds its value to {}, and yet gives values beyond that",
    .hint = "Test the same value that the other branch gives, or use LEAST or GREATEST."};

static bool is_number(const struct expr *expr)
{
    return expr->kind == EXPR_CONSTANT && !expr->is_string && *expr->name >= '0' &&
           *expr->name <= '9';
}

static bool is_made_from(struct arena *arena, struct expr *value, struct expr *tested)
{
    fields have = expr_fields(arena, value), wanted = expr_fields(arena, tested);
    vec_each (field, &wanted) {
        bool is_read = false;
        vec_each (other, &have)
            is_read |= other == field;
        if (!is_read)
            return false;
    }
    return wanted.count > 0;
}

static void check_branch(struct subject *subject, struct expr *choice, size_t when)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct ordering order;
    if (!ordering_of(&order, choice->args.items[when]))
        return;
    struct expr *then = choice->args.items[when + 1],
                *rest = choice->args.items[choice->args.count - 1];
    bool is_above = is_number(order.low), is_first = is_number(then);
    struct expr *bound = is_above ? order.low : order.high,
                *tested = is_above ? order.high : order.low;
    struct expr *limit = is_first ? then : rest, *value = is_first ? rest : then;
    if (!is_number(bound) || !is_number(limit) || (!is_first && choice->args.count > 3) ||
        strtod(bound->name, NULL) != strtod(limit->name, NULL) ||
        exprs_alike(arena, value, tested) || !is_made_from(arena, value, tested))
        return;
    bool is_cap = is_above == is_first;
    /* A test against 0 or 1 mostly guards a division or a logarithm, or picks a sign. */
    bool only_subtracts = expr_is(value, "-") && value->args.count == 2 && expr_is(tested, "-");
    if (strtod(limit->name, NULL) <= (is_cap ? 0 : 1) && (is_cap || !only_subtracts))
        return;
    const char *is_beyond = is_cap ? SPELL(speller, GREATER, "_value", limit->name)
                                   : SPELL(speller, GREATER, limit->name, "_value");
    struct reading rows = PROBE(
        subject->prober,
        point_evaluating(speller, choice, ITEMS(speller, {"_value", expr_sql(arena, choice)})),
        {"values beyond it", SPELL(speller, ROWS_WHERE, is_beyond)},
        {"values", SPELL(speller, VALUES, "_value")});
    patches same = {0};
    patch_replace(arena, &same, tested->span, expr_sql(arena, value));
    if (reading_int(rows, 0) && same.items[0].text)
        finding_measured(subject,
                         FINDING(subject, &passed, subject_fingerprint(subject, choice->span),
                                 choice->span, limit->name),
                         rows,
                         suspect_rewritten(arena, choice, "test the value that it gives", same));
}

void find_broken_caps(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    vec_each (expr, &all)
        for (size_t when = 0; expr->kind == EXPR_CASE && expr->clause == CLAUSE_SELECT &&
                              expr->args.count <= 5 && when + 1 < expr->args.count;
             when += 2)
            check_branch(subject, expr, when);
}
