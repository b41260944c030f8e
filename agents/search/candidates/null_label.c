/* NULL gets a label of its own: apart from a ROLLUP's total, or from a CASE's last band. */
#include "agents/facts/row_values.h"
#include "agents/search/candidate.h"
#include "lib/sql/edit.h"

static void propose_for_total(remedies *found, struct subject *subject,
                              const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    struct remedy named = {"label real NULLs 'unknown', and tell the total by GROUPING()",
                           .query = suspect->query},
                  kept = {"label only the total, by GROUPING()", .query = suspect->query};
    vec_each (expr, &suspect->query->exprs) {
        bool is_key = false;
        vec_each (key, &suspect->parts)
            is_key |= !key->output && exprs_alike(arena, key, expr);
        if (!is_key || expr->clause != CLAUSE_SELECT || operand_aggregate(expr))
            continue;
        const char *sql = expr_sql(arena, expr), *text = SPELL(speller, NAMED_UNLESS_TOTAL, sql);
        if (!expr->parent && !expr->alias && expr->field)
            text = SPELL(speller, NAMED, text, spell_name(speller, expr->field->name));
        if (text && operand_family(expr) == TYPE_TEXT)
            patch_replace(arena, &named.patches, expr->span, text);
        if (!expr->parent || !expr_is(expr->parent, "coalesce") || expr->parent->args.count != 2)
            continue;
        text = SPELL(speller, LABEL_OF_TOTAL, sql, expr_sql(arena, expr->parent->args.items[1]));
        if (text)
            patch_replace(arena, &kept.patches, expr->parent->span, text);
    }
    vec_push(arena, found, named);
    vec_push(arena, found, kept);
}

static void propose_for_band(remedies *found, struct subject *subject,
                             const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct tokens *tokens = subject->sql->tokens;
    int first = tokens_at(tokens, suspect->expr->span.start);
    if (!token_is(tokens, first + 1, "when")) {
        struct remedy remedy = {arena_printf(arena, "give NULL where %s is NULL",
                                             subject_excerpt(subject, suspect->operand->span)),
                                .query = suspect->query};
        const struct speller *speller = speller_for(subject, suspect->query);
        patch_around(arena, &remedy.patches, suspect->expr->span,
                     SPELL(speller, ONLY_WHEN,
                           SPELL(speller, NOT_NULL, expr_sql(arena, suspect->operand)),
                           PATCH_HOLE));
        vec_push(arena, found, remedy);
        return;
    }
    struct span when = tokens->list.items[first + 1].span;
    size_t gap = when.start;
    while (subject->sql->text[gap - 1] == ' ' || subject->sql->text[gap - 1] == '\n')
        gap--;
    const char *branch =
        SPELL(speller_for(subject, suspect->query), NULL_BRANCH, expr_sql(arena, suspect->operand));
    struct remedy remedy = {arena_printf(arena, "give NULL where %s is NULL",
                                         subject_excerpt(subject, suspect->operand->span)),
                            .query = suspect->query};
    patch_before(
        arena, &remedy.patches, when,
        arena_printf(arena, "%s%s", branch,
                     span_text(arena, subject->sql->text, (struct span){gap, when.start})));
    vec_push(arena, found, remedy);
}

const struct candidate candidate_label_total = {"null-total", propose_for_total},
                       candidate_null_branch = {"null-band", propose_for_band};
