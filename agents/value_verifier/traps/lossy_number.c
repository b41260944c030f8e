/* Integer division, and a cast to too few decimals, lose fractions without a word. */
#include <string.h>

#include "agents/facts/conditions.h"
#include "agents/facts/evaluation.h"
#include "agents/facts/row_values.h"
#include "agents/findings/check.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

static const struct kind
    loses = {"lossy-number", STATUS_WARN, "{} loses fractions",
             .hint = "Keep the decimals, or say that this is meant with round() or floor()."},
    may_lose = {"lossy-number", STATUS_INFO,
                .message = "{} may lose fractions, and cannot be measured alone"},
    keeps = {"kept-fraction", STATUS_WARN,
             "{} keeps its fraction on this warehouse, though the remainder is taken too",
             .hint = "Round it down, as a division of integers does elsewhere."};

static bool is_whole_already(struct expr *value)
{
    const char *type = value->field ? field_origin(value->field)->type : NULL;
    if (type)
        return type_family_of(type) == TYPE_INTEGER || type_family_of(type) == TYPE_BOOLEAN;
    bool has_whole_parts = expr_is(value, "+") || expr_is(value, "-") || expr_is(value, "*");
    vec_each (part, &value->args)
        has_whole_parts = has_whole_parts && is_whole_already(part);
    return has_whole_parts || value->kind == EXPR_NULL || expr_is_rank(value) ||
           expr_is_test(value) ||
           (value->kind == EXPR_CONSTANT && !value->name[strspn(value->name, "-0123456789")]) ||
           (value->kind == EXPR_CALL && TEXT_IS_ANY(value->name, "round", "floor", "ceil", "trunc",
                                                    "count", "date_part", "date_diff", "length"));
}

static const char *exact(const struct subject *subject, const struct expr *expr)
{
    const struct speller *speller = subject->speller;
    return SPELL(speller, EXACT, expr_sql(subject->arena, expr));
}

/* With its remainder beside it, a quotient is meant to be whole. */
static bool has_remainder_beside(struct arena *arena, const struct expr *division)
{
    const struct expr *dividend = division->args.items[0];
    if (dividend->kind == EXPR_CAST && type_family_of(dividend->name) == TYPE_INTEGER)
        dividend = dividend->args.items[0];
    vec_each (other, &division->query->exprs)
        if ((expr_is(other, "%") || expr_is(other, "mod")) && other->args.count == 2 &&
            !expr_is(other->parent, "=") && !expr_is(other->parent, "<>") &&
            exprs_alike(arena, other->args.items[0], dividend) &&
            exprs_alike(arena, other->args.items[1], division->args.items[1]))
            return true;
    return false;
}

static bool is_unrounded_quotient(struct arena *arena, const struct expr *expr)
{
    const struct expr *above = expr->parent;
    return expr_is(expr, "/") && expr->args.count == 2 && expr->clause == CLAUSE_SELECT &&
           !(above && (TEXT_IS_ANY(above->name, "floor", "trunc", "ceil", "round") ||
                       (above->kind == EXPR_CAST && rounding_decimals(above) == 0))) &&
           has_remainder_beside(arena, expr);
}

static void check_quotients(struct subject *subject)
{
    const struct speller *speller = subject->speller;
    exprs all = exprs_in_scope(subject);
    struct expr *first = NULL;
    patches floored = {0};
    vec_each (expr, &all)
        if (is_unrounded_quotient(subject->arena, expr) &&
            expr_can_be_evaluated(subject->arena, expr)) {
            first = first ? first : expr;
            patch_around(subject->arena, &floored, expr->span,
                         SPELL(speller_for(subject, expr->query), ROUNDED_DOWN, PATCH_HOLE));
        }
    struct reading broken =
        first ? rows_unlike(subject, first,
                            SPELL(speller, ROUNDED_DOWN, expr_sql(subject->arena, first)))
              : (struct reading){0};
    if (first && reading_int(broken, 0))
        finding_at_suspect(subject, &keeps, broken,
                           suspect_rewritten(subject->arena, first, "round it down", floored),
                           NULL);
}

/* True for a row in which the expression loses a fraction; NULL if it never can. */
static const char *loss_condition(struct subject *subject, struct expr *expr)
{
    const struct speller *speller = subject->speller;
    if (expr->kind == EXPR_CAST && rounding_decimals(expr) >= 0 &&
        !is_whole_already(expr->args.items[0]))
        return SPELL(speller, HAS_MORE_DECIMALS, exact(subject, expr->args.items[0]),
                     spell_number(speller, rounding_decimals(expr)));
    /* More decimals matter where they are too few for a small rate. */
    bool is_factor =
        expr_is(expr, "round") && expr->args.count == 2 && expr_is(expr->parent, "*") &&
        !operand_is_fixed(subject->arena,
                          expr->parent->args.items[expr == expr->parent->args.items[0]]);
    bool has_scale = expr->kind == EXPR_CAST && type_family_of(expr->name) == TYPE_DECIMAL &&
                     expr->args.items[0]->field &&
                     family_of_field(expr->args.items[0]->field) != TYPE_TEXT &&
                     !is_whole_already(expr->args.items[0]);
    if (is_factor || has_scale)
        return SPELL(speller, FAR_APART, exact(subject, expr), exact(subject, expr->args.items[0]));
    bool may_truncate =
        expr_is(expr, "//") || (expr_is(expr, "/") && speller->dialect->divides_integers);
    if (!may_truncate || expr->args.count != 2 || expr_is(expr->parent, "floor") ||
        has_remainder_beside(subject->arena, expr))
        return NULL;
    return SPELL(speller, LOST_REMAINDER, exact(subject, expr->args.items[0]),
                 exact(subject, expr->args.items[1]), exact(subject, expr));
}

static void check_expression(struct subject *subject, struct expr *expr, const char *condition)
{
    const struct speller *speller = subject->speller;
    struct point rows = point_input(speller, expr->query, NULL);
    if (expr_reads_many_rows(expr) || !expr->query->from) {
        const char *item = SPELL(speller, NAMED, condition, "_loses");
        rows = point_output(speller, expr->query, &(strings){&item, 1, 1}, NULL);
        condition = "_loses";
    }
    /* A CASE may guard the expression from rows on which it cannot run. */
    struct reading losses = PROBE(subject->prober, point_tentative(rows),
                                  {"values changed", SPELL(speller, ROWS_WHERE, condition)},
                                  {NULL, SPELL(speller, ROWS)});
    if (!losses.refusal && !reading_int(losses, 0))
        return;
    cJSON *finding =
        FINDING(subject, losses.refusal ? &may_lose : &loses, expr->alias,
                span_known(expr->span) ? expr->span : expr->args.items[0]->span,
                expr->kind == EXPR_CAST ? arena_printf(subject->arena, "the cast to %s", expr->name)
                : expr->kind == EXPR_CALL ? "the rounding of a factor"
                                          : "integer division");
    if (!losses.refusal)
        finding_measured(subject, finding, losses, (struct suspect){.expr = expr});
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    exprs checked = {0};
    vec_each (expr, subject_exprs(subject)) {
        const char *condition = query_is_measurable(expr->query) && expr->clause == CLAUSE_SELECT
                                    ? loss_condition(subject, expr)
                                    : NULL;
        /* Each branch of a CASE may repeat it. */
        bool is_repeat = false;
        vec_each (other, &checked)
            is_repeat |= condition && other->query == expr->query &&
                         exprs_alike(subject->arena, expr, other);
        if (!condition || is_repeat)
            continue;
        vec_push(subject->arena, &checked, expr);
        check_expression(subject, expr, condition);
    }
    check_quotients(subject);
    return 0;
}

const struct check check_lossy_number = {
    .id = "trap.lossy-number",
    .title = "lost fractions",
    .purpose = "No integer division or cast loses fractions that the data has.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
