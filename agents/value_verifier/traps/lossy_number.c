/* Integer division, and a cast to too few decimals, lose fractions without a word. */
#include <stdlib.h>
#include <string.h>

#include "agents/findings/check.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

/* The decimals that a cast keeps, if they are too few for cents; else -1. */
static int few_decimals(const struct expr *cast)
{
    enum type_family family = type_family_of(cast->name);
    const char *comma = strchr(cast->name, ',');
    long scale = comma ? strtol(comma + 1, NULL, 10) : 0;
    bool is_coarse =
        family == TYPE_INTEGER || (family == TYPE_DECIMAL && strchr(cast->name, '(') && scale < 2);
    return is_coarse ? (int)scale : -1;
}

static bool is_whole_already(struct expr *value)
{
    const char *type = value->field ? field_origin(value->field)->type : NULL;
    if (type)
        return type_family_of(type) == TYPE_INTEGER || type_family_of(type) == TYPE_BOOLEAN;
    return value->kind == EXPR_NULL ||
           (value->kind == EXPR_CALL &&
            TEXT_IS_ANY(value->name, "round", "floor", "ceil", "ceiling", "trunc", "count",
                        "date_part", "datediff", "date_diff", "length"));
}

static const char *exact(const struct subject *subject, const struct expr *expr)
{
    const char *text = expr_sql(subject->arena, expr);
    return text ? subject->db->dialect->try_cast(
                      subject->arena, arena_printf(subject->arena, "(%s)", text), "decimal(38,10)")
                : NULL;
}

/* True for a row in which the expression loses a fraction; NULL if it never can. */
static const char *loss_condition(struct subject *subject, struct expr *expr)
{
    struct arena *arena = subject->arena;
    if (expr->kind == EXPR_CAST && few_decimals(expr) >= 0 &&
        !is_whole_already(expr->args.items[0])) {
        const char *value = exact(subject, expr->args.items[0]);
        return value ? arena_printf(arena, "%s <> round(%s, %d)", value, value, few_decimals(expr))
                     : NULL;
    }
    bool may_truncate =
        expr_is(expr, "//") || (expr_is(expr, "/") && subject->db->dialect->divides_integers);
    if (!may_truncate || expr->args.count != 2 || expr_is(expr->parent, "floor") ||
        !expr_sql(arena, expr))
        return NULL;
    const char *dividend = exact(subject, expr->args.items[0]),
               *divisor = exact(subject, expr->args.items[1]);
    if (!dividend || !divisor)
        return NULL;
    const char *result = exact(subject, expr);
    return arena_printf(arena, "case when %s %% nullif(%s, 0) <> 0 then %s = round(%s, 0) end",
                        dividend, divisor, result, result);
}

static void check_expression(struct subject *subject, struct expr *expr, const char *condition)
{
    struct arena *arena = subject->arena;
    const char *item = arena_printf(arena, "case when %s then 1 end as _loses", condition);
    const char *rows = expr_reads_many_rows(expr) ? cut_with_items(arena, expr->query, item, NULL)
                                                  : cut_input(arena, expr->query, item, "");
    const char *sql = arena_printf(arena, "select count(_loses) from (%s) as _rows", rows);
    struct error failure; /* a CASE may guard the expression from rows on which it cannot run */
    int64_t losses;
    bool measured = subject_number(&losses, &failure, subject, sql) == 0;
    if (measured && !losses)
        return;
    const char *what = expr->kind == EXPR_CAST ? arena_printf(arena, "the cast to %s", expr->name)
                                               : "integer division";
    cJSON *finding = finding_add(
        subject, measured ? STATUS_WARN : STATUS_INFO, "lossy-number", expr->alias,
        measured ? "%s loses fractions" : "%s may lose fractions, and cannot be measured alone",
        what);
    finding_locate(subject, finding,
                   span_known(expr->span) ? expr->span : expr->args.items[0]->span);
    if (measured) {
        finding_number(finding, "values changed", losses);
        finding_evidence(finding, sql, NULL);
        finding_hint(finding,
                     "Keep the decimals, or say that this is meant with round() or floor().");
    }
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (query, &subject->sql->queries) {
        vec_each (expr, &query->exprs) {
            const char *condition = query_is_measurable(query) && expr->clause == CLAUSE_SELECT
                                        ? loss_condition(subject, expr)
                                        : NULL;
            if (condition)
                check_expression(subject, expr, condition);
        }
    }
    return 0;
}

const struct check check_lossy_number = {
    .id = "trap.lossy-number",
    .title = "lost fractions",
    .purpose = "No integer division or cast loses fractions that the data has.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
