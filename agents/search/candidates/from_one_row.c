/* Values that are shown as one row are all taken from the row with the latest, or earliest, moment.
 */
#include "agents/search/proposal.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const char *moment = expr_sql(arena, suspect->operand->args.items[0]);
    patches list = {0};
    vec_each (item, &suspect->query->items) {
        if (!item->alias || !strings_has(&suspect->names, item->alias) || !item->args.count)
            continue;
        const char *value = expr_sql(arena, item->args.items[0]);
        patch_replace(arena, &list, item->span,
                      expr_is(suspect->operand, "max")
                          ? SPELL(speller, AT_GREATEST, value, moment)
                          : SPELL(speller, AT_SMALLEST, value, moment));
    }
    remedies_add(found, subject, suspect->query,
                 arena_printf(arena, "take %s from the row of %s",
                              strings_join(arena, &suspect->names, " and "),
                              subject_excerpt(subject, suspect->operand->span)),
                 list);
}

const struct candidate candidate_from_one_row = {"mixed-rows", propose};
