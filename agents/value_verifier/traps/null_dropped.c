/* `x != 'a'` and `x NOT IN (…)` are not true for a NULL x, so those rows go too. */
#include "agents/findings/check.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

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

static int check_condition(struct error *err, struct subject *subject, const exprs *conditions,
                           struct expr *condition)
{
    struct arena *arena = subject->arena;
    struct query *query = condition->query;
    struct expr *operand = excluded_operand(arena, condition);
    const char *text = operand ? expr_sql(arena, operand) : NULL;
    if (!text)
        return 0;
    strings terms = {0};
    vec_push(arena, &terms, arena_printf(arena, "(%s) is null", text));
    vec_each (other, conditions)
        if (other != condition && expr_sql(arena, other))
            vec_push(arena, &terms, arena_printf(arena, "(%s)", expr_sql(arena, other)));
    const char *sql =
        cut_source(arena, query->from, "count(*)",
                   arena_printf(arena, "where %s", strings_join(arena, &terms, " and ")));
    int64_t dropped;
    if (subject_number(&dropped, err, subject, sql) < 0)
        return -1;
    if (!dropped)
        return 0;
    text = text_shorten(arena, text_one_line(arena, text), 80);
    cJSON *finding = finding_add(subject, STATUS_WARN, "null-dropped", text,
                                 "this condition also drops the rows where %s is NULL", text);
    finding_number(finding, "rows dropped", dropped);
    finding_evidence(finding, sql, NULL);
    finding_hint(finding, "Use IS DISTINCT FROM, or add OR … IS NULL, to keep them.");
    finding_locate(subject, finding, condition->span);
    return 0;
}

static int run(struct error *err, struct subject *subject)
{
    vec_each (query, &subject->sql->queries) {
        exprs conditions = expr_conjuncts(subject->arena, query->where);
        vec_each (condition, &conditions)
            if (query_is_measurable(query) && query->from &&
                check_condition(err, subject, &conditions, condition) < 0)
                return -1;
    }
    return 0;
}

const struct check check_null_dropped = {
    .id = "trap.null-dropped",
    .title = "NULL dropped",
    .purpose = "No != or NOT IN silently drops the rows where its operand is NULL.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
