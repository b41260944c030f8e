/* The branches of a UNION share out one table by a bound, and a few rows fall between them. */
#include "agents/facts/look.h"
#include "agents/facts/row_values.h"
#include "agents/findings/measured.h"
#include "agents/value_verifier/traps/missed_match.h"
#include "lib/base/text.h"
#include "lib/sql/inspect.h"

static const struct kind gap = {"branch-gap", STATUS_WARN,
                                "{} and {} share out the rows, and leave out those between them",
                                .hint = "Let one branch take the bound itself."};

struct bound {
    struct expr *test, *value;
    bool is_upper, is_strict;
};

/* The one comparison of a column with a fixed value in its WHERE; else it has no `test`. */
static struct bound bound_of(struct arena *arena, struct query *branch)
{
    struct bound found = {0};
    exprs terms = expr_conjuncts(arena, branch->where);
    vec_each (term, &terms) {
        struct ordering order;
        if (!ordering_of(&order, term) ||
            operand_is_fixed(arena, order.low) == operand_is_fixed(arena, order.high))
            continue;
        if (found.test)
            return (struct bound){0};
        bool is_upper = operand_is_fixed(arena, order.high);
        found = (struct bound){term, is_upper ? order.low : order.high, is_upper, order.is_strict};
    }
    return found;
}

void check_union_gap(struct subject *subject, struct query *query)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    if (!text_equal(query->set_operator, "union") || query->branches.count != 2)
        return;
    struct bound one = bound_of(arena, query->branches.items[0]),
                 other = bound_of(arena, query->branches.items[1]);
    if (!one.test || !other.test || one.is_upper == other.is_upper || !one.is_strict ||
        !other.is_strict ||
        !text_equal_nocase(expr_sql(arena, one.value), expr_sql(arena, other.value)))
        return;
    const char *is_between =
        SPELL(speller, IS_FALSE,
              SPELL(speller, EITHER, expr_sql(arena, one.test), expr_sql(arena, other.test)));
    struct bound later = one.is_upper ? other : one;
    /* Gains and losses leave out the zeros on purpose. */
    const char *is_lost = type_family_is_moment(operand_family(later.value))
                              ? is_between
                              : SPELL(speller, BOTH, is_between,
                                      SPELL(speller, NOT_ZERO, expr_sql(arena, later.value)));
    struct reading counts =
        LOOK_FOR(subject, look_at_source(subject, later.test->query->from),
                 {"rows between", SPELL(speller, ROWS_WHERE, is_between)},
                 {"rows", SPELL(speller, ROWS)}, {NULL, SPELL(speller, ROWS_WHERE, is_lost)});
    if (!reading_int(counts, 2) || reading_int(counts, 0) * 10 > reading_int(counts, 1))
        return;
    patches changes = {0};
    operator_respell(arena, &changes, later.test, arena_printf(arena, "%s=", later.test->name));
    finding_at_suspect(subject, &gap, counts,
                       suspect_rewritten(arena, later.test, "take the bound itself too", changes),
                       subject_excerpt(subject, (one.is_upper ? one : other).test->span));
}
