/* x NOT IN (…, NULL) is never true, so one NULL in the subquery drops every row. */
#include "agents/findings/check.h"
#include "agents/findings/remedy.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "spec/spec.h"

static bool filter_in_place(patches *list, struct arena *arena, struct query *query)
{
    vec_each (branch, &query->branches)
        if (!filter_in_place(list, arena, branch))
            return false;
    if (query->set_operator || query->limited || query->qualify || query->distinct_on.count)
        return query->set_operator && !query->limited;
    const struct output *output = query->outputs.count == 1 ? query->outputs.items[0] : NULL;
    if (!output || !output->field)
        return false;
    return edit_add_filter(arena, list, query,
                           arena_printf(arena, "%s %s", edit_field_name(arena, output->field),
                                        edit_keywords(arena, query, "is not null")));
}

static void offer_filter(struct subject *subject, cJSON *finding, struct query *query)
{
    struct arena *arena = subject->arena;
    struct remedy remedy = {.grade = GRADE_PROVEN,
                            .summary = "drop the NULLs from the NOT IN subquery",
                            .query = query,
                            .bullet = SPEC_FILTERS,
                            .bullet_text = "the NOT IN subquery leaves out NULL"};
    if (!filter_in_place(&remedy.patches, arena, query) || !remedy_fits(subject, &remedy)) {
        remedy.patches.count = 0;
        patch_before(arena, &remedy.patches, query->span, "select listed_value from (");
        patch_after(arena, &remedy.patches, query->span,
                    ") as listed (listed_value) where listed_value is not null");
    }
    finding_offer(subject, finding, &remedy);
}

static int check_subquery(struct error *err, struct subject *subject, struct expr *in,
                          size_t position)
{
    struct arena *arena = subject->arena;
    const char *about = arena_printf(arena, "%zu", position);
    struct span span = span_known(in->span) ? in->span : in->subquery->span;
    if (in->subquery->is_correlated || in->subquery->outputs.count > 1) {
        finding_unmeasured(subject, "the subquery of this NOT IN", span);
        return 0;
    }
    const char *sql =
        arena_printf(arena, "select count(*) from (%s) as _listed (_value) where _value is null",
                     cut_query(arena, in->subquery));
    int64_t nulls;
    if (subject_number(&nulls, err, subject, sql) < 0)
        return -1;
    if (!nulls)
        return 0;
    cJSON *finding =
        finding_add(subject, fail_in_scope(subject), "not-in", about,
                    "the subquery of NOT IN holds a NULL, so the condition is never true");
    finding_number(finding, "NULLs in the subquery", nulls);
    finding_evidence(finding, sql, NULL);
    finding_locate(subject, finding, span);
    offer_filter(subject, finding, in->subquery);
    return 0;
}

static int run(struct error *err, struct subject *subject)
{
    size_t position = 0;
    vec_each (query, &subject->sql->queries)
        vec_each (expr, &query->exprs)
            if (query_is_own(query) && expr->subquery && expr_is(expr, "in") &&
                expr_is(expr->parent, "not") && check_subquery(err, subject, expr, ++position) < 0)
                return -1;
    return 0;
}

const struct check check_not_in_null = {
    .id = "trap.not-in-null",
    .title = "NOT IN with NULL",
    .purpose = "The subquery of a NOT IN holds no NULL, which would drop every row.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
