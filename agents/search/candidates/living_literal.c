/* A literal that lets no row pass becomes the one value that those rows have. */
#include "agents/search/candidate.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    vec_each (literal, &suspect->parts) {
        const char *column = subject_excerpt(subject, literal->parent->args.items[0]->span),
                   *value = spell_text(subject->speller, suspect->names.items[literal_index]);
        struct remedy remedy = {arena_printf(arena, "compare %s with %s", column, value),
                                .query = suspect->query, .is_ranked = true};
        patch_replace(arena, &remedy.patches, literal->span, value);
        vec_push(arena, found, remedy);
    }
}

const struct candidate candidate_living_literal = {"dead-step", propose};
