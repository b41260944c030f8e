/* A join's equalities one by one, and the rows that they leave without a partner. */
#pragma once

#include "agents/facts/look.h"
#include "agents/facts/row_values.h"

struct key_pair {
    struct expr *equality;    /* NULL for a column of USING */
    struct expr *operands[2]; /* left and right; NULL for a column of USING */
    struct field *fields[2];  /* NULL where the key is no plain column */
    const char *sql[2];
};
typedef VEC(struct key_pair) key_pairs;

/* Those of ON or USING. `others`, which may be NULL, gets the rest of the condition. */
key_pairs key_pairs_of(strings *others, struct arena *arena, struct source *join);
enum type_family key_family(const struct key_pair *pair, size_t side);
/* Where one side's key is text that was cleaned, and the other side's is the column that it was
 * cleaned from: that cleaning, with PATCH_HOLE for its input. Else NULL. */
const char *key_cleaning(struct arena *arena, const struct key_pair *pair, size_t cleaned);
/* `wrap` has PATCH_HOLE where the key goes, or else takes its place. NULL leaves it. */
const char *key_wrapped(struct arena *arena, const char *wrap, const char *sql);
/* For a point of the join's left side: the row has, or lacks, a right row that meets `conditions`.
 * `changes` may be NULL. */
const char *join_finds(struct subject *subject, const struct source *join,
                       const strings *conditions, const patches *changes);
const char *join_misses(struct subject *subject, const struct source *join,
                        const strings *conditions, const patches *changes);
/* Writes a join's condition anew with each key wrapped, and compared by `sign`, or as it was if
 * that is NULL. */
struct key_edit {
    const char *wraps[2], *sign;
};
void key_pairs_edit(patches *list, const struct speller *speller, struct source *join,
                    const key_pairs *pairs, const struct key_edit *edits);
/* The same for one key. */
patches key_rewritten(const struct speller *speller, struct source *join, const key_pairs *pairs,
                      size_t index, size_t side, const char *wrap);
/* USING becomes ON, with one more condition. Nothing is added where a `*` would then differ. */
void using_add_condition(patches *list, const struct speller *speller, struct source *join,
                         const char *condition);
