/* Text that holds numbers is cast before it is ordered. A MIN or MAX stays text. */
#include "agents/search/proposal.h"
#include "lib/sql/edit.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const struct expr *expr = suspect->expr, *value = suspect->operand;
    const char *number = SPELL(speller, CAST, PATCH_HOLE,
                               edit_keywords(arena, suspect->query, suspect->names.items[0]));
    bool is_comparison = expr->kind == EXPR_OPERATOR && expr != value;
    bool is_extreme = !is_comparison && exprs_has(&expr->args, value);
    patches list = {0};
    if (value->output)
        return;
    patch_around(arena, &list, value->span, number);
    if (is_extreme)
        patch_around(arena, &list, expr->span, SPELL(speller, TEXT, PATCH_HOLE));
    vec_each (other, &expr->args)
        if (is_comparison && other != value && other->is_string)
            patch_replace(arena, &list, other->span, other->name);
        else if (is_comparison && other != value)
            patch_around(arena, &list, other->span, number);
    remedies_add(found, subject, suspect->query,
                 arena_printf(arena, "order %s as a number", subject_excerpt(subject, value->span)),
                 list);
}

const struct candidate candidate_order_as_number = {"ordered-as-text", propose};
