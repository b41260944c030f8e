/* The periods of one thing follow on from each other nearly everywhere, and a few overlap. */
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "agents/facts/windows.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"

enum { FEWEST_LINKS = 5, MOST_IDS = 3 };

static const struct kind overlap = {
    "period-overlap", STATUS_WARN,
    "the periods of each {} follow on from each other, but {} start before the last one's {}",
    .hint = "End each period where the next one starts, or keep one row of those that overlap."};

static const char *moment_named(struct subject *subject, const strings *words)
{
    vec_each (column, table_of_model(subject).columns)
        if (type_is_moment(column.type) && name_has_any(subject->arena, column.name, words))
            return column.name;
    return NULL;
}

static bool check_thing(struct subject *subject, const char *id, const char *start, const char *end)
{
    const struct speller *speller = subject->speller;
    const char *from = spell_name(speller, start), *to = spell_name(speller, end),
               *key = spell_name(speller, id),
               *window = arena_printf(
                   subject->arena, "%s %s", SPELL(speller, PARTITION_BY, key),
                   SPELL(speller, ORDER_BY, arena_printf(subject->arena, "%s, %s", from, to)));
    struct point links = point_select(
        speller,
        point_where(speller, point_tentative(point_table(subject->from)),
                    SPELL(speller, NOT_NULL, key)),
        ITEMS(speller, {"_start", from},
              {"_last_start", SPELL(speller, WINDOWED, SPELL(speller, PREVIOUS, from), window)},
              {"_last_end", SPELL(speller, WINDOWED, SPELL(speller, PREVIOUS, to), window)}),
        "");
    const char *day_before =
                   SPELL(speller, DAYS_EARLIER, "_start", spell_periods(speller, 1, "day"), "1"),
               *follows_on = SPELL(speller, BOTH, SPELL(speller, AT_LEAST, "_start", "_last_end"),
                                   SPELL(speller, AT_LEAST, "_last_end", day_before));
    struct reading counts =
        PROBE(subject->prober, point_where(speller, links, SPELL(speller, NOT_NULL, "_last_start")),
              {"that overlap",
               SPELL(speller, ROWS_WHERE, SPELL(speller, BEFORE_OPEN_END, "_start", "_last_end"))},
              {"periods after another", SPELL(speller, ROWS)},
              {"that follow on", SPELL(speller, ROWS_WHERE, follows_on)});
    int64_t overlaps = reading_int(counts, 0), chained = reading_int(counts, 2);
    if (!overlaps || chained < FEWEST_LINKS || chained * 5 < reading_int(counts, 1) * 3)
        return false;
    cJSON *finding =
        FINDING(subject, &overlap, id, NOWHERE, id, spell_number(speller, overlaps), end);
    finding_show(subject, finding, counts);
    finding_weight(finding, overlaps, reading_int(counts, 1));
    finding_is_symptom(finding);
    return true;
}

void check_periods(struct subject *subject)
{
    const struct vocabulary *words = subject->workspace->words;
    struct table table = table_of_model(subject);
    const char *start = moment_named(subject, &words->starts),
               *end = moment_named(subject, &words->ends);
    int64_t rows = start && end && start != end ? table_rows(subject, table) : 0;
    size_t tried = 0;
    vec_each (column, table.columns)
        if (rows > FEWEST_LINKS && rows < LARGE_TABLE_ROWS && may_be_id(column) &&
            (!column_index || name_is_id(words, column.name)) &&
            !glance_column(glance_model(subject), column.name).is_unique &&
            (++tried > MOST_IDS || check_thing(subject, column.name, start, end)))
            return;
}
