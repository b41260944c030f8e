/* A join's columns get the default that its key has. */
#include "agents/search/candidate.h"

static void propose_default(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const char *value = expr_sql(arena, suspect->operand);
    if (suspect->side->parent->join_type != JOIN_LEFT || !suspect->operand->is_string)
        return;
    struct remedy remedy = {.summary = arena_printf(arena, "give %s the key's default",
                                                    strings_join(arena, &suspect->names, ", ")),
                            .query = suspect->query};
    const char *filled = SPELL(speller, COALESCE, arena_printf(arena, PATCH_HOLE ", %s", value));
    vec_each (name, &suspect->names) {
        const struct expr *item = query_output(suspect->query, name)->expr;
        patch_around(arena, &remedy.patches, item->span,
                     item->alias ? filled
                                 : SPELL(speller, NAMED, filled, spell_name(speller, name)));
    }
    vec_push(arena, found, remedy);
}

const struct candidate candidate_lookup_default = {"unmatched-default", propose_default};
