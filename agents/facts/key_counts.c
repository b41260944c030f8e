#include "agents/facts/key_counts.h"

struct key_counts count_keys(struct subject *subject, struct point rows, const strings *key,
                             const char *extra)
{
    const struct speller *speller = subject->speller;
    strings present = spell_each(speller, FORM_NOT_NULL, key), items = {0};
    vec_push(subject->arena, &items, SPELL(speller, NAMED, SPELL(speller, ROWS), "copies"));
    vec_push(subject->arena, &items, SPELL(speller, NAMED, extra ? extra : "1", "_differ"));
    struct point groups = point_select(
        speller, point_where(speller, point_tentative(rows), spell_all(speller, &present)),
        spell_list(speller, &items), SPELL(speller, GROUP_BY, spell_list(speller, key)));
    struct reading reading =
        PROBE(subject->prober, groups, {"values", SPELL(speller, ROWS)},
              {"that repeat", SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "copies", "1"))},
              {NULL, SPELL(speller, GREATEST, "_differ")});
    return (struct key_counts){reading, reading_int(reading, 0), reading_int(reading, 1)};
}

bool repeats_are_few(struct key_counts counts)
{
    return counts.repeated && counts.keys > 4 &&
           (counts.repeated * 20 <= counts.keys ||
            (counts.repeated <= 3 && counts.repeated * 3 <= counts.keys));
}
