/* NULL does not equal NULL, so a join loses the rows whose key is NULL on both of its sides. That
 * is meant for a missing reference, and not for a group that is joined back to its rows, or for one
 * optional part of a longer key. */
#include "agents/facts/key_pairs.h"
#include "agents/value_verifier/traps/null_dropped.h"
#include "lib/base/text.h"

static const struct kind unmatched = {
    "null-join-key", STATUS_WARN, "the join to {} misses the rows where {} is NULL on both sides",
    .hint = "Compare with IS NOT DISTINCT FROM, if NULL is a value of the key."};

static enum answer both_may_be_null(struct subject *subject, const struct key_pair *pair)
{
    enum answer may = answer_of(!expr_is(pair->equality, "is not distinct from"));
    for (size_t side = 0; side < 2 && may != NO; side++)
        may = answer_and(may, pair->operands[side]
                                  ? operand_may_be_null(subject, pair->operands[side])
                                  : field_may_be_null(subject, pair->fields[side]));
    return may;
}

static bool is_same_column(struct field *one, struct field *other)
{
    one = one ? field_origin(one) : NULL;
    other = other ? field_origin(other) : NULL;
    return one && other &&
           (one == other || (one->source->relation && text_equal(one->name, other->name) &&
                             one->source->relation == other->source->relation));
}

static bool is_null_a_value(struct subject *subject, struct source *join, const key_pairs *pairs)
{
    if (pairs->count != 1)
        return pairs->count > 1;
    int grouped = (side_meets_once(&subject->keys, join->left) == CERTAINTY_PROVEN) +
                  (side_meets_once(&subject->keys, join->right) == CERTAINTY_PROVEN);
    return grouped == 2 ||
           (grouped && is_same_column(pairs->items[0].fields[0], pairs->items[0].fields[1]));
}

/* Keys that hold one value, such as the name of the only source, pair any two NULLs. */
static enum answer other_keys_pair_rows(struct subject *subject, struct point left,
                                        const key_pairs *pairs, const strings *null_keys)
{
    const struct speller *speller = subject->speller;
    enum answer do_pair = answer_of(pairs->count == 1);
    vec_each (pair, pairs) {
        if (strings_has(null_keys, pair.sql[0]))
            do_pair = answer_or(do_pair, answer_of(is_same_column(pair.fields[0], pair.fields[1])));
        else
            do_pair = answer_or(
                do_pair, reading_exceeds(PROBE(subject->prober, left,
                                               {NULL, SPELL(speller, DISTINCT_VALUES, pair.sql[0])},
                                               {NULL, SPELL(speller, LEAST, "1")})));
    }
    return do_pair;
}

/* Where NULLs repeat on both sides, matching them would pair strangers. */
static enum answer nulls_tell_rows_apart(struct subject *subject, struct source *join,
                                         const key_pairs *pairs, const strings *nulls)
{
    const struct speller *speller = subject->speller;
    enum answer do_repeat = YES;
    for (size_t side = 0; side < 2; side++) {
        strings keys = {0};
        vec_each (pair, pairs)
            vec_push(subject->arena, &keys, pair.sql[side]);
        struct point rows =
            point_where(speller, point_source(speller, side ? join->right : join->left, NULL),
                        spell_any(speller, &nulls[side]));
        do_repeat = answer_and(
            do_repeat,
            probe_has_rows(subject->prober, point_repeats(speller, point_tentative(rows), &keys)));
    }
    return answer_not(do_repeat);
}

void check_null_keys(struct subject *subject, struct source *join)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings conditions = {0}, nulls[2] = {0};
    key_pairs pairs = key_pairs_of(&conditions, arena, join);
    if (!is_null_a_value(subject, join, &pairs))
        return;
    struct suspect suspect = {join->owner, join->right, .expr = NULL};
    bool is_known = true;
    vec_each (pair, &pairs) {
        enum answer may = both_may_be_null(subject, &pair);
        is_known &= may != UNKNOWN;
        vec_push(arena, &conditions,
                 may == YES || expr_is(pair.equality, "is not distinct from")
                     ? SPELL(speller, ALIKE, pair.sql[0], pair.sql[1])
                     : SPELL(speller, EQUAL, pair.sql[0], pair.sql[1]));
        for (size_t side = 0; side < 2 && may == YES; side++)
            vec_push(arena, &nulls[side], SPELL(speller, IS_NULL, pair.sql[side]));
        if (may == YES)
            vec_push(arena, &suspect.names, pair.sql[0]);
    }
    if (!is_known || !suspect.names.count)
        return;
    vec_push(arena, &conditions, spell_any(speller, &nulls[1]));
    struct point left = point_tentative(point_source(speller, join->left, NULL));
    struct point lost =
        point_where(speller, point_where(speller, left, spell_any(speller, &nulls[0])),
                    join_finds(subject, join, &conditions, NULL));
    struct reading count = probe_rows(subject->prober, lost, "rows that miss their match");
    if (!reading_int(count, 0))
        return;
    struct reading all = probe_rows(subject->prober, left, NULL);
    strings names = {0};
    vec_each (name, &suspect.names)
        if (reading_int(PROBE(subject->prober, lost,
                              {NULL, SPELL(speller, ROWS_WHERE, nulls[0].items[name_index])}),
                        0))
            vec_push(arena, &names, name);
    if (nulls_tell_rows_apart(subject, join, &pairs, nulls) != YES || !names.count ||
        other_keys_pair_rows(subject, left, &pairs, &names) != YES)
        return;
    const char *label = source_label(join->right);
    cJSON *finding = FINDING(subject, &unmatched, label, join->name_span, label,
                             strings_join(arena, &names, " or "));
    finding_show(subject, finding, count);
    finding_weight(finding, reading_int(count, 0), reading_int(all, 0));
    suspect.names = names;
    finding_suspect(subject, finding, suspect);
}
