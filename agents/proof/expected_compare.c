#include "agents/proof/expected_compare.h"

#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

static int compare(struct expected_result *result, struct error *err, struct subject *subject,
                   struct point point)
{
    const struct expected *expected = &result->expected;
    return table_diff(&result->diff, err, subject, point, &expected->rows,
                      (struct row_diff_rules){expected->keys, expected->partial, true});
}

/* In pieces, since the gateway cuts a long value. No ASCII character joins the one before it. */
static const char *text_in_nfc(struct error *err, struct subject *subject, const char *text)
{
    enum { PIECE_BYTES = 16384 };
    struct arena *arena = subject->arena;
    struct buf composed = buf_new(arena);
    for (size_t length; *text; text += length) {
        for (length = strnlen(text, PIECE_BYTES); text[length] & 0x80;)
            length++;
        const char *piece = spell_text(subject->speller, arena_strndup(arena, text, length));
        const char *sql =
            SPELL(subject->speller, SELECT_ALONE, SPELL(subject->speller, NFC, piece));
        const struct rows *rows = db_query(err, arena, subject->db, sql, 1);
        if (!rows)
            return NULL;
        buf_add(&composed, rows_text(rows, 0, 0));
    }
    return composed.text;
}

static struct point table_in_nfc(const struct subject *subject, const columns *list)
{
    const struct speller *speller = subject->speller;
    strings items = {0};
    vec_each (column, list) {
        const char *name = spell_name(speller, column.name);
        if (type_family_of(column.type) == TYPE_TEXT)
            name = SPELL(speller, NAMED, SPELL(speller, NFC, SPELL(speller, TEXT, name)), name);
        vec_push(subject->arena, &items, name);
    }
    return point_select(speller, point_table(subject->from), spell_list(speller, &items), "");
}

/* With one space between words, and without what an editor's autocorrect puts in. */
static const char *as_typed(struct arena *arena, const char *text)
{
    static const char *const corrections[][2] = {
        {"\u00a0", " "},  {"\u2018", "'"}, {"\u2019", "'"}, {"\u201c", "\""},
        {"\u201d", "\""}, {"\u2013", "-"}, {"\u2014", "-"}, {"\u2026", "..."}};
    struct buf typed = buf_new(arena);
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(corrections) && !text_starts_with(text, corrections[i][0]))
            i++;
        if (i == COUNT_OF(corrections)) {
            buf_add_char(&typed, *text++);
        } else {
            buf_add(&typed, corrections[i][1]);
            text += strlen(corrections[i][0]);
        }
    }
    return text_one_line(arena, typed.text);
}

/* Overlooks what typing and pasting leave unseen: stray spaces, curled quotes, and accents written
 * apart from their letters. */
static int compare_leniently(struct expected_result *result, struct subject *subject,
                             const char *text, const columns *list)
{
    struct error ignored; /* the exact comparison then stands */
    if (!(text = text_in_nfc(&ignored, subject, text)) ||
        expected_parse(&result->expected, &ignored, subject->arena, text, strlen(text), list) < 0)
        return -1;
    struct rows *rows = &result->expected.rows;
    for (size_t i = 0; i < rows->count * rows->columns.count; i++)
        if (rows->values[i])
            rows->values[i] = as_typed(subject->arena, rows->values[i]);
    return compare(result, &ignored, subject, table_in_nfc(subject, &rows->columns));
}

static size_t count_faults(const struct expected_result *result)
{
    return row_diff_count(&result->diff.rows) + result->expected.unknown.count;
}

int expected_compare(struct expected_result *result, struct error *err, struct subject *subject,
                     const char *text, size_t length)
{
    const columns *list = subject_columns(err, subject);
    struct expected_result lenient;
    if (!list || expected_parse(&result->expected, err, subject->arena, text, length, list) < 0 ||
        compare(result, err, subject, point_table(subject->from)) < 0)
        return -1;
    if (count_faults(result) && compare_leniently(&lenient, subject, text, list) == 0 &&
        count_faults(&lenient) < count_faults(result))
        *result = lenient;
    return 0;
}
