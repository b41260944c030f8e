/* `x != 'a'` and `x NOT IN (…)` are not true for a NULL x, so those rows go too. */
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

static const struct kind dropped = {
    "null-dropped", STATUS_WARN, "this condition also drops the rows where {} is NULL",
    .hint = "Use IS DISTINCT FROM, or add OR … IS NULL, to keep them."};

/* The side of an exclusion that reads the row, when the other side does not. */
static struct expr *excluded_operand(struct arena *arena, struct expr *condition)
{
    if (expr_is(condition, "not") && expr_is(condition->args.items[0], "in"))
        return condition->args.items[0]->args.items[0];
    if (!expr_is(condition, "<>"))
        return NULL;
    struct expr *left = condition->args.items[0], *right = condition->args.items[1];
    /* `x != ''` is how people say "has a value". */
    if ((right->is_string && !*right->name) || (left->is_string && !*left->name))
        return NULL;
    return expr_fields(arena, right).count ? expr_fields(arena, left).count ? NULL : right : left;
}

static void check_condition(struct subject *subject, const exprs *conditions,
                            struct expr *condition)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr *operand = excluded_operand(arena, condition);
    if (!operand || !expr_sql(arena, operand))
        return;
    strings terms = {0};
    vec_push(arena, &terms, SPELL(speller, IS_NULL, expr_sql(arena, operand)));
    vec_each (other, conditions)
        if (other != condition && expr_sql(arena, other))
            vec_push(arena, &terms, expr_sql(arena, other));
    struct reading count =
        probe_rows(subject->prober,
                   point_where(speller, point_source(speller, condition->query->from, NULL),
                               spell_all(speller, &terms)),
                   "rows dropped");
    const char *text = subject_excerpt(subject, operand->span);
    if (reading_exceeds(count) != YES)
        return;
    cJSON *finding = FINDING(subject, &dropped, text, condition->span, text);
    finding_show(subject, finding, count);
    finding_suspect(subject, finding,
                    (struct suspect){condition->query, .expr = condition, .operand = operand});
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (query, &subject->sql->queries) {
        exprs conditions = expr_conjuncts(subject->arena, query->where);
        vec_each (condition, &conditions)
            if (query_is_measurable(query) && query->from)
                check_condition(subject, &conditions, condition);
    }
    return 0;
}

const struct check check_null_dropped = {
    .id = "trap.null-dropped",
    .title = "NULL dropped",
    .purpose = "No != or NOT IN silently drops the rows where its operand is NULL.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
