/* Infinity and NaN, and a denominator that crosses zero. */
#include "agents/facts/columns.h"
#include "agents/facts/glance.h"
#include "agents/value_verifier/traps/impossible/parts.h"

#define GUARD "Give NULL where the denominator leaves the ratio without a meaning."
static const struct kind
    by_zero = {"bad-denominator", STATUS_WARN, "{} divides by zero, which makes {} Infinity or NaN",
               .hint = GUARD},
    crosses_zero = {"bad-denominator", STATUS_WARN,
                    "the denominator of {} falls below zero, which flips its sign", .hint = GUARD},
    not_finite = {"not-finite", STATUS_WARN, "{} holds Infinity or NaN",
                  .hint = "Make these NULL: one of them spoils every total.",
                  .is_about_column = true};

static bool is_division(struct expr *expr)
{
    return expr_is(expr, "/") && expr->args.count == 2 && span_known(expr->span) &&
           expr_core(expr->args.items[1])->kind != EXPR_CONSTANT &&
           query_is_measurable(expr->query);
}

static bool is_guarded(const struct expr *expr)
{
    if (expr->detail) /* SAFE_DIVIDE */
        return true;
    for (; expr; expr = expr->parent)
        if (expr->kind == EXPR_CASE || expr_is(expr, "abs"))
            return true;
    return false;
}

enum { NOT_POSITIVE, ALL, ZERO, NEGATIVE, NEGATIVE_NUMERATORS };

static struct reading signs_of(struct subject *subject, struct expr *division)
{
    const struct speller *speller = subject->speller;
    const char *items =
        ITEMS(speller, {"_above", expr_sql(subject->arena, division->args.items[0])},
              {"_below", expr_sql(subject->arena, division->args.items[1])});
    return PROBE(subject->prober, point_evaluating(speller, division, items),
                 {"denominators of zero or less",
                  SPELL(speller, ROWS_WHERE, SPELL(speller, AT_MOST, "_below", "0"))},
                 {"rows", SPELL(speller, VALUES, "_below")},
                 {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, EQUAL, "_below", "0"))},
                 {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "0", "_below"))},
                 {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "0", "_above"))});
}

/* A slope has both signs above the line too, and is no surprise. */
static bool flips_sign(struct reading signs)
{
    return reading_int(signs, NEGATIVE) && !reading_int(signs, NEGATIVE_NUMERATORS) &&
           reading_int(signs, NEGATIVE) * 2 <= reading_int(signs, ALL);
}

static void check_column(struct subject *subject, struct output *output, exprs *reported)
{
    const struct speller *speller = subject->speller;
    struct lineage lineage = lineage_of_output(subject->arena, output);
    exprs divisions = {0};
    vec_each (expr, &lineage.exprs)
        if (is_division(expr))
            vec_push(subject->arena, &divisions, expr);
    /* What a parent model holds already is that model's finding. */
    bool is_inherited = false;
    node_columns origins = lineage_origins(subject->arena, subject->workspace, &lineage);
    vec_each (origin, &origins)
        is_inherited |= origin.node->kind == DBT_MODEL;
    if (is_inherited && !divisions.count)
        return;
    const char *is_odd = SPELL(speller, NOT_FINITE, spell_name(speller, output->name));
    struct reading odd =
        PROBE(subject->prober, point_tentative(point_table(subject->from)),
              {"values", SPELL(speller, ROWS_WHERE, is_odd)}, {"rows", SPELL(speller, ROWS)});
    if (!reading_int(odd, 0))
        return;
    bool is_explained = false;
    vec_each (division, &divisions) {
        if (is_guarded(division) || !reading_int(signs_of(subject, division), ZERO))
            continue;
        if (!exprs_has(reported, division))
            finding_at_suspect(subject, &by_zero, odd, (struct suspect){.expr = division},
                               output->name);
        vec_push(subject->arena, reported, division);
        is_explained = true;
    }
    if (!is_explained && !is_inherited)
        finding_measured(subject,
                         FINDING(subject, &not_finite, output->name, NOWHERE, output->name), odd,
                         (struct suspect){0});
}

void find_bad_divisions(struct subject *subject)
{
    exprs reported = {0}, all = exprs_in_scope(subject);
    vec_each (expr, &all) {
        struct expr *below =
            is_division(expr) ? expr_computation(subject->workspace, expr->args.items[1]) : NULL;
        if (!below || !expr_is(below, "-") || below->args.count != 2 || is_guarded(expr))
            continue;
        struct reading signs = signs_of(subject, expr);
        if (!flips_sign(signs))
            continue;
        finding_at_suspect(subject, &crosses_zero, signs,
                           (struct suspect){.expr = expr, .operand = below}, NULL);
        vec_push(subject->arena, &reported, expr);
    }
    const struct glance *glance = glance_model(subject);
    if (!glance || !(glance->is_whole || subject->in_scope))
        return;
    vec_each (column, &glance->sample->columns) {
        struct output *output = query_output(subject->sql->root, column.name);
        if (output && type_family_of(column.type) == TYPE_FLOAT &&
            !glance->columns[column_index].is_finite)
            check_column(subject, output, &reported);
    }
}
