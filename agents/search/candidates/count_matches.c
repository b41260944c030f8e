/* COUNT(*) after an outer join counts a column of the joined table. */
#include "agents/search/proposal.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const char *count =
        SPELL(speller_for(subject, suspect->query), VALUES, suspect->names.items[0]);
    patches list = {0};
    vec_each (expr, &suspect->query->exprs)
        if (!expr->output && exprs_alike(arena, expr, suspect->expr))
            patch_replace(arena, &list, expr->span, count);
    remedies_add(found, subject, suspect->query,
                 arena_printf(arena, "count the matches, with %s", count), list);
}

const struct candidate candidate_count_matches = {"padding-counted", propose};
