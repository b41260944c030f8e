/* A value that is rounded before it is compared crosses the threshold early. A cast that rounds is
 * trap.lossy-number's. */
#include "agents/facts/conditions.h"
#include "agents/value_verifier/traps/boundaries/parts.h"
#include "lib/base/text.h"

static const struct kind rounded = {
    "rounded-early", STATUS_WARN,
    "{} compares a rounded value, so rows near the threshold land on its other side",
    .hint = "Compare the value as it is, and round only what is shown."};

void find_early_rounding(struct subject *subject)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    exprs all = exprs_in_scope(subject), reported = {0};
    vec_each (comparison, &all) {
        if (comparison->kind != EXPR_OPERATOR ||
            !TEXT_IS_ANY(comparison->name, "<", "<=", ">", ">="))
            continue;
        struct expr *rounding = comparison->args.items[0], *threshold = comparison->args.items[1];
        /* Against zero, rounding is a tolerance. */
        if (!expr_is(rounding, "round") || rounding_decimals(rounding) < 0 ||
            threshold->kind != EXPR_CONSTANT || text_equal(threshold->name, "0") ||
            exprs_have_alike(arena, &reported, rounding))
            continue;
        patches exact = {0};
        patch_unround(arena, &exact, rounding);
        const char *items =
            ITEMS(speller, {"_given", expr_sql(arena, comparison)},
                  {"_exact", patches_apply(arena, subject->sql->text, comparison->span, &exact)});
        struct reading moved =
            PROBE(subject->prober, point_evaluating(speller, comparison, items),
                  {"rows on the other side",
                   SPELL(speller, ROWS_WHERE, SPELL(speller, UNEQUAL, "_given", "_exact"))},
                  {"rows", SPELL(speller, ROWS)});
        if (!reading_int(moved, 0))
            continue;
        vec_push(arena, &reported, rounding);
        finding_at_suspect(subject, &rounded, moved,
                           (struct suspect){.expr = comparison, .operand = rounding}, NULL);
    }
}
