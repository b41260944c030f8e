/* x NOT IN (…, NULL) is never true, so one NULL in the subquery drops every row. */
#include "agents/findings/check.h"
#include "agents/findings/remedy.h"
#include "lib/sql/edit.h"
#include "lib/sql/inspect.h"
#include "spec/spec.h"

static const struct kind holds_null = {
    "not-in", STATUS_FAIL, "the subquery of NOT IN holds a NULL, so the condition is never true",
    .grade = GRADE_PROVEN};

static bool filter_in_place(patches *list, const struct speller *speller, struct query *query)
{
    vec_each (branch, &query->branches)
        if (!filter_in_place(list, speller, branch))
            return false;
    if (query->set_operator || query->limited || query->qualify || query->distinct_on.count)
        return query->set_operator && !query->limited;
    const struct output *output = query->outputs.count == 1 ? query->outputs.items[0] : NULL;
    return output && output->field &&
           edit_add_filter(
               speller->arena, list, query,
               SPELL(speller, NOT_NULL, edit_field_name(speller->arena, output->field)));
}

static void offer_filter(struct subject *subject, cJSON *finding, struct query *query)
{
    const struct speller *speller = speller_for(subject, query);
    struct remedy remedy = {.summary = "drop the NULLs from the NOT IN subquery",
                            .query = query,
                            .bullet = SPEC_FILTERS,
                            .bullet_text = "the NOT IN subquery leaves out NULL"};
    if (!filter_in_place(&remedy.patches, speller, query) || !remedy_fits(subject, &remedy)) {
        remedy.patches.count = 0;
        patch_around(subject->arena, &remedy.patches, query->span,
                     SPELL(speller, WITHOUT_NULLS, PATCH_HOLE));
    }
    finding_offer(subject, finding, &remedy);
}

static void check_subquery(struct subject *subject, struct expr *in)
{
    const struct speller *speller = subject->speller;
    struct span span = span_known(in->span) ? in->span : in->subquery->span;
    if (in->subquery->is_correlated || in->subquery->outputs.count > 1) {
        finding_unmeasured(subject, "the subquery of this NOT IN", span);
        return;
    }
    struct reading nulls = PROBE(
        subject->prober,
        point_table(SPELL(speller, ONE_COLUMN, cut_query(subject->arena, in->subquery))),
        {"NULLs in the subquery", SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NULL, "_value"))});
    if (reading_exceeds(nulls) != YES)
        return;
    cJSON *finding = FINDING(subject, &holds_null, subject_fingerprint(subject, span), span, );
    finding_show(subject, finding, nulls);
    offer_filter(subject, finding, in->subquery);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (expr, subject_exprs(subject))
        if (expr->subquery && expr_is(expr, "in") && expr_is(expr->parent, "not"))
            check_subquery(subject, expr);
    return 0;
}

const struct check check_not_in_null = {
    .id = "trap.not-in-null",
    .title = "NOT IN with NULL",
    .purpose = "The subquery of a NOT IN holds no NULL, which would drop every row.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
