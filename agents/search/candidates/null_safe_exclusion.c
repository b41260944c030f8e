/* `x != 'a'` keeps the rows where x is NULL too. */
#include "agents/search/candidate.h"
#include "spec/spec.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const char *operand = expr_sql(arena, suspect->operand);
    const char *summary = arena_printf(arena, "keep the rows where %s is NULL",
                                       subject_excerpt(subject, suspect->operand->span));
    struct remedy remedy = {.summary = summary,
                            .query = suspect->query,
                            .bullet = SPEC_FILTERS,
                            .bullet_text = summary};
    patch_around(arena, &remedy.patches, suspect->expr->span,
                 SPELL(speller, BRACKETED, SPELL(speller, OR_NULL, PATCH_HOLE, operand)));
    vec_push(arena, found, remedy);
}

const struct candidate candidate_null_safe_exclusion = {"null-dropped", propose};
