/* A join by a range whose bounds the model works out, and which ends before it starts. */
#include "agents/facts/look.h"
#include "agents/value_verifier/traps/missed_match.h"
#include "lib/sql/lineage.h"
#include "lib/sql/range.h"

static const struct kind backward = {
    "backward-range", STATUS_WARN,
    "{} of the {} ranges of {} end before they start, so the join finds nothing in them",
    .hint = "Check how the end is worked out."};

static bool is_computed(struct arena *arena, struct expr *bound)
{
    struct lineage lineage = lineage_of_expr(arena, bound);
    vec_each (step, &lineage.exprs)
        if (step->kind == EXPR_WINDOW || step->kind == EXPR_CASE || step->kind == EXPR_OPERATOR)
            return true;
    return false;
}

/* GREATEST and LEAST clip a range to a period, and are meant to empty those outside it. */
static bool is_clipped(struct arena *arena, struct expr *bound)
{
    struct lineage lineage = lineage_of_expr(arena, bound);
    vec_each (step, &lineage.exprs)
        if (expr_is(step, "greatest") || expr_is(step, "least") || expr_is_volatile(step))
            return true;
    return false;
}

void check_backward_range(struct subject *subject, struct source *join)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct bounds range = join_range(arena, join);
    if (!range.to || !(is_computed(arena, range.to) || is_computed(arena, range.from)) ||
        is_clipped(arena, range.to) || is_clipped(arena, range.from))
        return;
    const char *is_backward =
        SPELL(speller, GREATER, expr_sql(arena, range.from), expr_sql(arena, range.to));
    struct reading counts =
        LOOK_FOR(subject, look_at_source(subject, range.side),
                 {"that run backwards", SPELL(speller, ROWS_WHERE, is_backward)},
                 {"ranges", SPELL(speller, ROWS)});
    int64_t lost = reading_int(counts, 0), rows = reading_int(counts, 1);
    if (!lost)
        return;
    const char *label = source_label(range.side);
    cJSON *finding = FINDING(subject, &backward, label, expr_definition(range.to)->span,
                             spell_number(speller, lost), spell_number(speller, rows), label);
    finding_show(subject, finding, counts);
    finding_weight(finding, lost, rows);
    finding_suspect(subject, finding, (struct suspect){join->owner, .operand = range.to});
}
