#include "agents/proof/expected_compare.h"

#include <string.h>

#include "agents/proof/cell.h"
#include "agents/proof/verified.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"

/* How many more rows than expected are fetched. Past that, only those with an expected key are. */
enum { SURPLUS_ROWS = 1000 };

static const char *key_literal(struct arena *arena, const struct column *column, const char *value)
{
    enum type_family family = type_family_of(column->type);
    if (type_family_is_number(family) && !strchr(value, 'n'))
        return number_shortest(arena, value);
    if (family == TYPE_TIMESTAMP && !strchr(value, 'n'))
        value = arena_printf(arena, "%s%s+00", value, strchr(value, ' ') ? "" : " 00:00:00");
    return sql_quote_text(arena, value);
}

/* True for every row whose key column holds one of the expected values. */
static const char *key_condition(struct arena *arena, const struct rows *expected, size_t index)
{
    const struct column *column = &expected->columns.items[index];
    enum type_family family = type_family_of(column->type);
    bool as_text = family <= TYPE_TEXT || family >= TYPE_NESTED, has_blank = false;
    const char *value = sql_quote_name(arena, column->name);
    strings literals = {0};
    struct map seen = {0};
    for (size_t row = 0; row < expected->count; row++) {
        const char *text = rows_text(expected, row, index);
        has_blank |= !text || TEXT_IS_ANY(text, "", "null");
        if (text && !map_get(&seen, text)) {
            map_put(arena, &seen, text, text);
            vec_push(arena, &literals, key_literal(arena, column, text));
        }
    }
    if (as_text && has_blank)
        vec_push(arena, &literals, "''");
    const char *listed =
        literals.count ? arena_printf(arena, as_text ? "cast(%s as varchar) in (%s)" : "%s in (%s)",
                                      value, strings_join(arena, &literals, ", "))
                       : "false";
    return has_blank ? arena_printf(arena, "(%s or %s is null)", listed, value) : listed;
}

static const char *keyed_query(struct arena *arena, const char *all, const struct rows *expected,
                               const strings *keys)
{
    strings conditions = {0};
    vec_each (key, keys)
        vec_push(arena, &conditions,
                 key_condition(arena, expected, (size_t)columns_find(&expected->columns, key)));
    return arena_printf(arena, "%s where %s", all, strings_join(arena, &conditions, " and "));
}

static int compare(struct expected_result *result, struct error *err, struct subject *subject,
                   const char *from)
{
    struct arena *arena = subject->arena;
    const struct expected *expected = &result->expected;
    const struct rows *want = &expected->rows;
    struct row_diff_rules rules = {expected->keys, expected->partial, .handwritten = true};
    if (!rules.keys.count)
        rules.keys = identifying_columns(arena, subject->node, &want->columns);
    const char *all =
        arena_printf(arena, "select %s from %s", quoted_names(arena, &want->columns), from);
    size_t limit = want->count + SURPLUS_ROWS;
    int64_t total = 0;
    if (!expected->partial &&
        subject_number(&total, err, subject,
                       arena_printf(arena, "select count(*) from %s", subject->from)) < 0)
        return -1;
    bool by_key = expected->partial || (size_t)total > limit;
    result->sql = by_key ? keyed_query(arena, all, want, &rules.keys) : all;
    const struct rows *got = subject_query(err, subject, result->sql, by_key ? 10 * limit : limit);
    if (!got)
        return -1;
    result->diff = rows_diff(arena, want, got, &rules);
    if (!expected->partial)
        result->diff.extra += (size_t)total > got->count ? (size_t)total - got->count : 0;
    if (!got->truncated || !expected->partial)
        return 0;
    error_format(err, "more than %zu rows of the model have the expected keys", got->count);
    return error_hint(err, "Add \"(key)\" to the heading of each column that identifies a row.");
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
        const char *sql = arena_printf(arena, "select %s(%s)", subject->db->dialect->nfc_function,
                                       sql_quote_text(arena, arena_strndup(arena, text, length)));
        const struct rows *rows = subject_query(err, subject, sql, 1);
        if (!rows)
            return NULL;
        buf_add(&composed, rows_text(rows, 0, 0));
    }
    return composed.text;
}

static const char *table_in_nfc(const struct subject *subject, const columns *list)
{
    struct arena *arena = subject->arena;
    strings items = {0};
    vec_each (column, list) {
        const char *name = sql_quote_name(arena, column.name);
        if (type_family_of(column.type) == TYPE_TEXT)
            name = arena_printf(arena, "%s(cast(%s as varchar)) as %s",
                                subject->db->dialect->nfc_function, name, name);
        vec_push(arena, &items, name);
    }
    return arena_printf(arena, "(select %s from %s) as _composed",
                        strings_join(arena, &items, ", "), subject->from);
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
    return row_diff_count(&result->diff) + result->expected.unknown.count;
}

int expected_compare(struct expected_result *result, struct error *err, struct subject *subject,
                     const char *text, size_t length)
{
    const columns *list = subject_columns(err, subject);
    struct expected_result lenient;
    if (!list || expected_parse(&result->expected, err, subject->arena, text, length, list) < 0 ||
        compare(result, err, subject, subject->from) < 0)
        return -1;
    if (count_faults(result) && compare_leniently(&lenient, subject, text, list) == 0 &&
        count_faults(&lenient) < count_faults(result))
        *result = lenient;
    return 0;
}
