#include "agents/diff/diff.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "agents/facts/naming.h"
#include "lib/base/text.h"

/* A reading has these, then each measure's total. A scan ends in the key's digest and a pair for
 * each column: its digest, and its values that are not NULL. */
enum { ROW_COUNT, ROW_DIGEST, FIRST_TOTAL };

static const char *comparable(const struct speller *speller, struct column before,
                              struct column after, bool in_any_order)
{
    const char *name = spell_quoted(speller, after.name);
    enum type_family old = type_family_of(before.type), now = type_family_of(after.type);
    bool is_retyped = !text_equal_nocase(before.type, after.type);
    if (type_family_is_number(old) && type_family_is_number(now)) {
        /* The order in which threads add floats changes their last digits. */
        if (old == TYPE_FLOAT || now == TYPE_FLOAT)
            return SPELL(speller, ROUNDED_FLOAT, is_retyped ? SPELL(speller, DOUBLE, name) : name);
        bool has_any_scale = now == TYPE_DECIMAL && !strchr(after.type, '(');
        return is_retyped || has_any_scale ? SPELL(speller, NUMBER_DIGITS, name) : name;
    }
    if (in_any_order && (now == TYPE_TEXT || now == TYPE_NESTED))
        return SPELL(speller, SORTED_CHARACTERS, spell_as_text(speller, name, after.type));
    return is_retyped || now == TYPE_UNKNOWN || now >= TYPE_NESTED
               ? spell_as_text(speller, name, old == now ? after.type : NULL)
               : name;
}

void diff_add_column(struct diff *diff, struct column before, struct column after,
                     bool in_any_order)
{
    const struct speller *speller = &diff->prober->speller;
    enum type_family old = type_family_of(before.type), now = type_family_of(after.type);
    bool is_number = type_family_is_number(old) && type_family_is_number(now);
    bool is_label = name_is_id(diff->words, after.name) ||
                    strings_has_nocase(&diff->words->labels, name_last_word(after.name));
    vec_push(speller->arena, &diff->columns,
             (struct diff_column){after.name, spell_quoted(speller, after.name),
                                  comparable(speller, before, after, in_any_order),
                                  is_number || old == now ? now : TYPE_OTHER,
                                  is_number && !is_label && diff->columns.count < DIFF_COLUMN_LIMIT,
                                  old == now ? after.type : NULL});
}

void diff_offer_key(struct diff *diff, const strings *names)
{
    struct arena *arena = diff->prober->speller.arena;
    size_t found = 0;
    vec_each (column, &diff->columns)
        found += strings_has_nocase(names, column.name);
    if (diff->key.count || found != names->count)
        return;
    vec_each (column, &diff->columns) {
        if (!strings_has_nocase(names, column.name))
            continue;
        diff->columns.items[column_index].is_measure = false;
        vec_push(arena, &diff->key, column.name);
        vec_push(arena, &diff->key_values, column.value);
    }
}

strings diff_values(const struct diff *diff)
{
    strings values = {0};
    vec_each (column, &diff->columns)
        vec_push(diff->prober->speller.arena, &values, column.value);
    return values;
}

static struct measure digest_of(const struct speller *speller, const strings *values)
{
    return (struct measure){NULL, values->count
                                      ? SPELL(speller, ROWS_DIGEST, spell_list(speller, values))
                                      : SPELL(speller, ROWS)};
}

static measures figure_measures(const struct diff *diff)
{
    const struct speller *speller = &diff->prober->speller;
    strings values = diff_values(diff);
    measures list = {0};
    vec_push(speller->arena, &list, (struct measure){NULL, SPELL(speller, ROWS)});
    vec_push(speller->arena, &list, digest_of(speller, &values));
    vec_each (column, &diff->columns)
        if (column.is_measure)
            vec_push(speller->arena, &list,
                     (struct measure){NULL, SPELL(speller, SUM, column.quoted)});
    return list;
}

struct reading diff_figures(const struct diff *diff, struct point rows)
{
    measures list = figure_measures(diff);
    return probe(diff->prober, rows, &list);
}

static bool agree_at(struct reading one, struct reading other, size_t cell)
{
    return text_equal(rows_text(one.rows, 0, cell), rows_text(other.rows, 0, cell));
}

bool figures_agree(struct reading one, struct reading other)
{
    return one.rows && other.rows && agree_at(one, other, ROW_DIGEST);
}

bool totals_are_same(const char *before, const char *after, enum type_family family)
{
    if (!before || !after || text_equal(before, after))
        return text_equal(before, after);
    long double old = strtold(before, NULL), now = strtold(after, NULL);
    return fabsl(old - now) <= (family == TYPE_FLOAT ? 1e-12 : 1e-15) * fabsl(old);
}

void total_put(cJSON *total, const char *column, const char *before, const char *after)
{
    json_put_text(total, "column", column);
    json_put_text(total, "before", before);
    json_put_text(total, "after", after);
}

void figures_put(cJSON *entry, const struct diff *diff, const struct reading figures[2])
{
    bool is_same = figures_agree(figures[BEFORE], figures[AFTER]);
    json_put_bool(entry, "same", is_same);
    json_put_int(entry, "rows_before", reading_int(figures[BEFORE], ROW_COUNT));
    json_put_int(entry, "rows_after", reading_int(figures[AFTER], ROW_COUNT));
    cJSON *totals = json_put_array(entry, "totals");
    size_t cell = FIRST_TOTAL;
    vec_each (column, &diff->columns) {
        if (is_same || !column.is_measure)
            continue;
        const char *before = rows_text(figures[BEFORE].rows, 0, cell),
                   *after = rows_text(figures[AFTER].rows, 0, cell++);
        if (!totals_are_same(before, after, column.family))
            total_put(json_put_object(totals, NULL), column.name, before, after);
    }
}

static size_t columns_scanned(const struct diff *diff)
{
    return diff->columns.count < DIFF_COLUMN_LIMIT ? diff->columns.count : DIFF_COLUMN_LIMIT;
}

bool diff_scan(struct reading scans[2], const struct diff *diff)
{
    const struct speller *speller = &diff->prober->speller;
    measures list = figure_measures(diff);
    vec_push(speller->arena, &list, digest_of(speller, &diff->key_values));
    for (size_t i = 0; i < columns_scanned(diff); i++) {
        /* With the key, so that two rows that trade values are seen. */
        strings values = {0};
        vec_push_all(speller->arena, &values, &diff->key_values);
        strings_add_once(speller->arena, &values, diff->columns.items[i].value);
        vec_push(speller->arena, &list, digest_of(speller, &values));
        vec_push(speller->arena, &list,
                 (struct measure){NULL, SPELL(speller, VALUES, diff->columns.items[i].quoted)});
    }
    for (int side = BEFORE; side <= AFTER; side++)
        scans[side] = probe(diff->prober, diff->sides[side], &list);
    return scans[BEFORE].rows && scans[AFTER].rows;
}

bool diff_scan_sparingly(struct reading scans[2], const struct diff *diff)
{
    if (!diff->prober->speller.dialect->hashes_slowly)
        return diff_scan(scans, diff);
    for (int side = BEFORE; side <= AFTER; side++)
        scans[side] = diff_figures(diff, diff->sides[side]);
    if (!scans[BEFORE].rows || !scans[AFTER].rows)
        return false;
    return figures_agree(scans[BEFORE], scans[AFTER]) ||
           !agree_at(scans[BEFORE], scans[AFTER], ROW_COUNT) || diff_scan(scans, diff);
}

static size_t column_cell(const struct diff *diff, struct reading scan, size_t column)
{
    return scan.measures.count - 2 * (columns_scanned(diff) - column);
}

bool scans_differ_in(const struct diff *diff, const struct reading scans[2], size_t column)
{
    return column < columns_scanned(diff) &&
           !agree_at(scans[BEFORE], scans[AFTER], column_cell(diff, scans[AFTER], column));
}

int64_t scan_nulls(const struct diff *diff, struct reading scan, size_t column)
{
    return reading_int(scan, ROW_COUNT) - reading_int(scan, column_cell(diff, scan, column) + 1);
}

struct point diff_both_sides(const struct diff *diff, const char *items)
{
    const struct speller *speller = &diff->prober->speller;
    const char *branches[2];
    for (int side = BEFORE; side <= AFTER; side++) {
        const char *list[] = {SPELL(speller, NAMED, spell_number(speller, side), "__side"), items};
        struct point rows = point_select(speller, diff->sides[side],
                                         spell_list(speller, &(strings){list, 2, 0}), "");
        branches[side] = point_subquery(speller, rows, "*");
    }
    struct point both = point_of(speller, SPELL(speller, UNION_ALL, branches[0], branches[1]));
    both.may_be_refused = diff->sides[BEFORE].may_be_refused;
    return both;
}

struct point diff_tally(const struct diff *diff, const strings *values)
{
    const struct speller *s = &diff->prober->speller;
    const char *hash = values->count ? SPELL(s, ROW_HASH, spell_list(s, values)) : "0";
    const char *items[] = {
        "__hash", SPELL(s, NAMED, SPELL(s, ROWS_WHERE, SPELL(s, EQUAL, "__side", "0")), "__before"),
        SPELL(s, NAMED, SPELL(s, ROWS_WHERE, SPELL(s, EQUAL, "__side", "1")), "__after")};
    return point_select(s, diff_both_sides(diff, SPELL(s, NAMED, hash, "__hash")),
                        spell_list(s, &(strings){items, 3, 0}), SPELL(s, GROUP_BY, "__hash"));
}

static void put_keys(cJSON *entry, const struct diff *diff, bool are_same)
{
    const struct speller *s = &diff->prober->speller;
    struct reading counts = {0};
    if (!are_same)
        counts = PROBE(diff->prober, diff_tally(diff, &diff->key_values),
                       {NULL, SPELL(s, ROWS_WHERE, SPELL(s, EQUAL, "__before", "0"))},
                       {NULL, SPELL(s, ROWS_WHERE, SPELL(s, EQUAL, "__after", "0"))});
    if (!are_same && !counts.rows)
        return;
    json_put_strings(entry, "key", &diff->key);
    json_put_int(entry, "keys_gained", reading_int(counts, 0));
    json_put_int(entry, "keys_lost", reading_int(counts, 1));
}

static void put_names(cJSON *entry, const char *key, const strings *names)
{
    if (names->count)
        json_put_strings(entry, key, names);
}

void diff_put_uncompared(cJSON *entry, const struct diff *diff)
{
    put_names(entry, "columns_added", &diff->added);
    put_names(entry, "columns_removed", &diff->removed);
    put_names(entry, "columns_skipped", &diff->skipped);
}

void diff_put(cJSON *entry, const struct diff *diff, const struct reading scans[2])
{
    figures_put(entry, diff, scans);
    const cJSON *moved = json_first(json_get(entry, "totals"));
    vec_each (column, &diff->columns) {
        if (json_is(moved, "column", column.name))
            moved = moved->next;
        else if (column.is_measure && !json_true(entry, "same"))
            json_put_text(json_list(entry, "totals_kept"), NULL, column.name);
    }
    diff_put_uncompared(entry, diff);
    bool is_same = figures_agree(scans[BEFORE], scans[AFTER]);
    /* Without a key, this cell is the count of rows. */
    bool has_same_keys =
        is_same || (agree_at(scans[BEFORE], scans[AFTER], ROW_COUNT) &&
                    agree_at(scans[BEFORE], scans[AFTER], column_cell(diff, scans[AFTER], 0) - 1));
    if (diff->key.count)
        put_keys(entry, diff, has_same_keys);
    vec_each (column, &diff->columns)
        if (!is_same && has_same_keys && scans_differ_in(diff, scans, column_index))
            json_put_text(json_put_object(json_list(entry, "columns_changed"), NULL), "name",
                          column.name);
}

const char *diff_difference(const cJSON *entry)
{
    if (cJSON_IsFalse(json_get(entry, "same")))
        return json_int(entry, "rows_before", 0) == json_int(entry, "rows_after", 0)
                   ? "its values differ"
                   : "its rows differ";
    return json_get(entry, "columns_added") || json_get(entry, "columns_removed")
               ? "its columns differ"
               : NULL;
}
