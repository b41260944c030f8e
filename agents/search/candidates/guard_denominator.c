/* A ratio is NULL where its denominator is zero or, if that is a margin, below it. */
#include "agents/search/proposal.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const struct expr *below = suspect->expr->args.items[1];
    const char *guarded = suspect->operand ? SPELL(speller, IF_POSITIVE, PATCH_HOLE)
                                           : SPELL(speller, UNLESS_ZERO, PATCH_HOLE);
    patches list = {0};
    patch_around(arena, &list, below->span, guarded);
    remedies_add(found, subject, suspect->query,
                 arena_printf(arena, "give NULL where %s is zero%s",
                              subject_excerpt(subject, below->span),
                              suspect->operand ? " or less" : ""),
                 list);
}

const struct candidate candidate_guard_denominator = {"bad-denominator", propose};
