/* Two bands of a CASE do not meet, and the values between them fall to its ELSE. */
#include <stdlib.h>

#include "agents/facts/evaluation.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/lost_values.h"

enum { MOST_BOUNDS = 60 };

static const struct kind gap = {
    "band-gap", STATUS_WARN, "some values of {} lie between two bands, at {}, and are in neither",
    .hint = "Let each band start just where the one before ends."};

struct bound {
    struct expr *test, *value, *limit;
    bool is_upper, is_strict;
};
typedef VEC(struct bound) bounds;

static void add_bound(bounds *list, struct arena *arena, struct bound bound)
{
    if (bound.limit->kind == EXPR_CONSTANT && !bound.limit->is_string &&
        bound.value->kind != EXPR_CONSTANT && list->count < MOST_BOUNDS)
        vec_push(arena, list, bound);
}

static bounds bounds_of(struct arena *arena, struct expr *choice)
{
    bounds list = {0};
    for (size_t i = 0; i + 1 < choice->args.count; i += 2) {
        exprs tests = expr_conjuncts(arena, choice->args.items[i]);
        vec_each (test, &tests) {
            struct expr **args = test->args.items;
            struct ordering by;
            if (expr_is(test, "between")) {
                add_bound(&list, arena, (struct bound){test, args[0], args[1], false, false});
                add_bound(&list, arena, (struct bound){test, args[0], args[2], true, false});
            } else if (ordering_of(&by, test)) {
                add_bound(&list, arena, (struct bound){test, by.low, by.high, true, by.is_strict});
                add_bound(&list, arena, (struct bound){test, by.high, by.low, false, by.is_strict});
            }
        }
    }
    return list;
}

static double limit_of(struct bound bound)
{
    return strtod(bound.limit->name, NULL);
}

/* Above and below zero leave zero to the ELSE on purpose, and so may a middle band that is wide. */
static bool nearly_meet(struct arena *arena, struct bound end, struct bound start)
{
    double width = limit_of(start) - limit_of(end);
    if (!end.is_upper || start.is_upper || end.test == start.test ||
        !exprs_alike(arena, end.value, start.value) || width < 0)
        return false;
    return width > 0 ? width <= 1 && width * 4 <= limit_of(start)
                     : end.is_strict && start.is_strict && limit_of(end) > 0;
}

static void close_gap(struct rewrite *rewrite, struct subject *subject, struct bound end,
                      struct bound start)
{
    struct arena *arena = subject->arena;
    const struct expr *test = start.is_strict ? start.test : end.test;
    const char *limit = expr_sql(arena, start.limit);
    if (start.is_strict) {
        operator_respell(arena, &rewrite->patches, test, *test->name == '>' ? ">=" : "<=");
    } else if (expr_is(test, "between")) {
        patch_replace(arena, &rewrite->patches, test->span,
                      SPELL(speller_for(subject, test->query), FROM_UP_TO,
                            expr_sql(arena, end.value), expr_sql(arena, test->args.items[1]),
                            limit));
    } else {
        operator_respell(arena, &rewrite->patches, test, *test->name == '>' ? ">" : "<");
        patch_replace(arena, &rewrite->patches, end.limit->span, limit);
    }
}

bool check_band_gaps(struct subject *subject, struct expr *choice)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    bounds all = choice->kind == EXPR_CASE ? bounds_of(arena, choice) : (bounds){0};
    struct rewrite rewrite = {.summary = "close the gaps between the bands"};
    strings gaps = {0}, places = {0};
    exprs closed = {0};
    const struct expr *value = NULL;
    vec_each (end, &all)
        vec_each (start, &all) {
            if (!nearly_meet(arena, end, start) || exprs_has(&closed, end.test))
                continue;
            const char *sql = expr_sql(arena, end.value);
            value = end.value;
            vec_push(arena, &closed, end.test);
            vec_push(arena, &gaps,
                     SPELL(speller, BOTH, SPELL(speller, AT_MOST, end.limit->name, sql),
                           SPELL(speller, AT_MOST, sql, start.limit->name)));
            strings_add_once(arena, &places, start.limit->name);
            close_gap(&rewrite, subject, end, start);
        }
    if (!value || !expr_can_be_evaluated(arena, choice))
        return false;
    struct evaluation at = EVALUATE(subject, choice,
                                    SPELL(speller, BOTH, spell_any(speller, &gaps),
                                          case_passes(speller, choice, choice->args.count)));
    struct reading lost = evaluation_count(subject, at, "values in no band", at.values[0]);
    if (!reading_int(lost, 0))
        return false;
    finding_measured(subject,
                     FINDING(subject, &gap, subject_fingerprint(subject, choice->span),
                             choice->span, subject_excerpt(subject, value->span),
                             strings_join(arena, &places, " or ")),
                     lost, suspect_rewritten(arena, choice, rewrite.summary, rewrite.patches));
    return true;
}
