/* A join matches NULL with NULL. */
#include "agents/facts/key_pairs.h"
#include "agents/search/candidate.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    struct source *join = suspect->side->parent;
    key_pairs pairs = key_pairs_of(NULL, arena, join);
    struct key_edit *edits = NEW_ARRAY(arena, struct key_edit, pairs.count);
    vec_each (pair, &pairs)
        if (strings_has(&suspect->names, pair.sql[0]))
            edits[pair_index].sign = "is not distinct from";
    struct remedy remedy = {.summary = arena_printf(arena, "let NULL match NULL in %s",
                                                    strings_join(arena, &suspect->names, " and ")),
                            .query = suspect->query};
    key_pairs_edit(&remedy.patches, speller_for(subject, suspect->query), join, &pairs, edits);
    vec_push(arena, found, remedy);
}

const struct candidate candidate_null_safe_key = {"null-join-key", propose};
