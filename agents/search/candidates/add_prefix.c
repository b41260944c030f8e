/* One side's key gets the prefix that all of the other's have. */
#include "agents/facts/key_pairs.h"
#include "agents/facts/tally.h"
#include "agents/search/candidate.h"

static void add_remedy(remedies *found, struct subject *subject, struct source *join,
                       struct key_pair pair, size_t bare)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *prefix = SPELL(speller, PREFIX_BEFORE, pair.sql[!bare], pair.sql[bare]),
               *is_longer = SPELL(speller, HAS_AFFIX, pair.sql[!bare], pair.sql[bare]);
    patches loosened = {0};
    patch_replace(arena, &loosened, pair.equality->span, is_longer);
    struct reading prefixes = PROBE(
        subject->prober, point_tentative(point_source(speller, join, &loosened)),
        {NULL, SPELL(speller, DISTINCT_VALUES, prefix)}, {NULL, SPELL(speller, LEAST, prefix)});
    if (reading_int(prefixes, 0) != 1)
        return;
    const char *text = spell_text(subject->speller, rows_text(prefixes.rows, 0, 1));
    struct remedy remedy = {arena_printf(arena, "put %s before %s", text, pair.sql[bare]),
                            .query = join->owner};
    patch_around(arena, &remedy.patches, pair.operands[bare]->span,
                 SPELL(speller, CONCAT, text, PATCH_HOLE));
    vec_push(arena, found, remedy);
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    enum { MOST_ROWS = 5000 }; /* each row is compared with all of the other side's */
    struct source *join = suspect->side ? suspect->side->parent : NULL;
    key_pairs pairs = join ? key_pairs_of(NULL, subject->arena, join) : (key_pairs){0};
    vec_each (pair, &pairs)
        for (size_t side = 0; side < 2; side++)
            if (pair.equality && key_family(&pair, !side) == TYPE_TEXT &&
                inputs_are_below(subject, MOST_ROWS) == YES)
                add_remedy(found, subject, join, pair, side);
}

const struct candidate candidate_add_prefix = {"affixed-keys lost-rows all-null", propose};
