#include "agents/findings/check.h"
#include "agents/value_verifier/traps/claims/parts.h"

void claim_report(struct subject *subject, const struct kind *kind, struct expr *item,
                  const char *given, struct rewrite rewrite)
{
    struct reading changed = rows_changed_at(subject, item, &rewrite.patches);
    if (reading_int(changed, 0))
        finding_measured(
            subject, FINDING(subject, kind, item->alias, item->span, item->alias, given), changed,
            suspect_rewritten(subject->arena, item, rewrite.summary, rewrite.patches));
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    exprs all = exprs_in_scope(subject);
    vec_each (item, &all) {
        if (item->parent || !item->alias || item->clause != CLAUSE_SELECT ||
            !expr_can_be_evaluated(subject->arena, item))
            continue;
        check_named_extreme(subject, item);
        check_named_unit(subject, item);
        check_named_span(subject, item);
        check_named_age(subject, item);
    }
    return 0;
}

const struct check check_misnamed = {
    .id = "trap.misnamed",
    .title = "not as named",
    .purpose = "A column has the end, the unit and the span of time that its name gives it.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
