/* A join's keys are spelt alike on both sides, or the column that does match takes a key's place.
 */
#include "agents/facts/key_pairs.h"
#include "agents/search/candidate.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

struct attempt {
    struct remedy remedy;
    struct reading matches;
    const struct key_edit *edits; /* NULL unless it wraps keys */
};

struct attempts {
    struct subject *subject;
    const struct speller *speller;
    struct source *join;
    key_pairs pairs;
    VEC(struct attempt) list;
};

static void attempt(struct attempts *all, struct remedy remedy, const struct key_edit *edits)
{
    struct subject *subject = all->subject;
    const struct speller *speller = subject->speller;
    const struct key_pair *pair = &all->pairs.items[0];
    remedy.query = all->join->owner;
    if (!remedy.patches.count)
        return;
    const char *is_matched = SPELL(speller, BOTH, SPELL(speller, NOT_NULL, pair->sql[0]),
                                   SPELL(speller, NOT_NULL, pair->sql[1]));
    struct reading matches =
        PROBE(subject->prober, point_tentative(point_source(speller, all->join, &remedy.patches)),
              {NULL, SPELL(speller, ROWS_WHERE, is_matched)});
    vec_push(subject->arena, &all->list, (struct attempt){remedy, matches, edits});
}

/* The call that only one side has. */
static void attempt_unwrapping(struct attempts *all)
{
    struct arena *arena = all->subject->arena;
    vec_each (pair, &all->pairs) {
        for (size_t side = 0; pair.equality && side < 2; side++) {
            struct expr *call = pair.operands[side];
            if (call->kind != EXPR_CALL || call->args.count != 1 || !call->args.items[0]->field)
                continue;
            struct span inner = call->args.items[0]->span;
            struct remedy remedy = {.summary = arena_printf(arena, "compare %s as it is",
                                                            subject_excerpt(all->subject, inner))};
            patch_replace(arena, &remedy.patches, (struct span){call->span.start, inner.start}, "");
            patch_replace(arena, &remedy.patches, (struct span){inner.end, call->span.end}, "");
            attempt(all, remedy, NULL);
        }
    }
}

/* `wrap` goes around the keys of this type, on the sides in the bit set `sides`. */
static void attempt_wrapping(struct attempts *all, enum type_family family, unsigned sides,
                             const char *wrap, const char *how)
{
    struct arena *arena = all->subject->arena;
    struct key_edit *edits = NEW_ARRAY(arena, struct key_edit, all->pairs.count);
    bool is_any = false;
    vec_each (pair, &all->pairs) {
        bool has[] = {key_family(&pair, 0) == family, key_family(&pair, 1) == family};
        for (size_t side = 0; side < 2; side++) {
            bool fits = family == TYPE_TEXT ? has[0] || has[1] : has[side] && !has[!side];
            edits[pair_index].wraps[side] = fits && (sides >> side & 1) ? wrap : NULL;
            is_any |= edits[pair_index].wraps[side] != NULL;
        }
    }
    struct remedy remedy = {.summary = arena_printf(arena, "compare the keys of %s %s",
                                                    source_label(all->join->right), how)};
    if (is_any)
        key_pairs_edit(&remedy.patches, all->speller, all->join, &all->pairs, edits);
    attempt(all, remedy, edits);
}

static void attempt_cleaning(struct attempts *all)
{
    struct arena *arena = all->subject->arena;
    vec_each (pair, &all->pairs) {
        for (size_t side = 0; side < 2; side++) {
            const char *cleaning = key_cleaning(arena, &pair, side);
            struct remedy remedy = {.summary = arena_printf(arena, "clean %s as %s is cleaned",
                                                            pair.sql[!side], pair.sql[side])};
            if (cleaning)
                patch_around(arena, &remedy.patches, pair.operands[!side]->span, cleaning);
            attempt(all, remedy, NULL);
        }
    }
}

static void attempt_column(struct attempts *all, const struct suspect *suspect)
{
    struct arena *arena = all->subject->arena;
    const struct key_pair *pair = &all->pairs.items[0];
    vec_each (name, &suspect->names) {
        for (size_t side = 0; pair->equality && side < 2; side++) {
            vec_each (field, &pair->fields[side]->source->fields) {
                if (!text_equal(field_sql(arena, field), name))
                    continue;
                struct remedy remedy = {.summary =
                                            arena_printf(arena, "join on %s in the place of %s",
                                                         name, pair->sql[side])};
                patch_replace(arena, &remedy.patches, pair->operands[side]->span, name);
                attempt(all, remedy, NULL);
            }
        }
    }
}

static void attempt_each_key_alone(struct attempts *all, struct attempt wide)
{
    struct arena *arena = all->subject->arena;
    for (size_t i = 0; wide.edits && all->pairs.count > 1 && i < all->pairs.count; i++) {
        struct key_edit *edits = NEW_ARRAY(arena, struct key_edit, all->pairs.count);
        struct remedy remedy = {.summary = wide.remedy.summary};
        edits[i] = wide.edits[i];
        if (edits[i].wraps[0] || edits[i].wraps[1])
            key_pairs_edit(&remedy.patches, all->speller, all->join, &all->pairs, edits);
        attempt(all, remedy, edits);
    }
}

/* The first, and so the plainest, of those that match most; empty if none matches. */
static struct attempt best_of(const struct attempts *all)
{
    struct attempt best = {0};
    vec_each (tried, &all->list)
        if (reading_int(tried.matches, 0) > reading_int(best.matches, 0))
            best = tried;
    return best;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    if (!suspect->side)
        return;
    const struct speller *speller = speller_for(subject, suspect->query);
    struct source *join = suspect->side->parent;
    struct attempts all = {subject, speller, join,
                           .pairs = key_pairs_of(NULL, subject->arena, join)};
    if (!all.pairs.count)
        return;
    const char *trimmed = SPELL(speller, TRIM, PATCH_HOLE);
    attempt_column(&all, suspect);
    attempt_unwrapping(&all);
    attempt_cleaning(&all);
    attempt_wrapping(&all, TYPE_TIMESTAMP, 3, SPELL(speller, AS_DAY, PATCH_HOLE), "by day");
    attempt_wrapping(&all, TYPE_TEXT, 3, SPELL(speller, LOWER, PATCH_HOLE), "in lower case");
    attempt_wrapping(&all, TYPE_TEXT, 1, trimmed, "without padding");
    attempt_wrapping(&all, TYPE_TEXT, 3, trimmed, "without padding");
    attempt_wrapping(&all, TYPE_TEXT, 3, SPELL(speller, LOWER, trimmed),
                     "in lower case and without padding");
    attempt_wrapping(&all, TYPE_TEXT, 3, SPELL(speller, WITHOUT_ZEROS, PATCH_HOLE),
                     "without leading zeros");
    struct attempt best = best_of(&all);
    if (!best.remedy.patches.count)
        return;
    all.list.count = 0;
    attempt_each_key_alone(&all, best);
    vec_push(subject->arena, &all.list, best);
    vec_push(subject->arena, found, best_of(&all).remedy);
}

const struct candidate candidate_respell_keys = {"all-null near-keys", propose};
