#include "agents/proof/row_diff.h"

#include <stdlib.h>
#include <string.h>

#include "agents/proof/value.h"
#include "lib/base/buf.h"
#include "lib/base/map.h"
#include "lib/base/text.h"

enum {
    SAMPLES_OF_A_KIND = 5,
    RETRY_LIMIT = 1000, /* rows of each side that are tried pair by pair */
};

struct row {
    const char *const *shown;
    struct value *values;
};
typedef VEC(struct row) row_list;

struct differ {
    struct arena *arena;
    const columns *columns;
    const struct row_diff_rules *rules;
    VEC(size_t) order; /* exact columns first, so that noise moves a row as little as it can */
    VEC(size_t) keys;
    bool *moved;
    strings sample;
};

static int compare_rows(const struct differ *differ, const struct row *a, const struct row *b,
                        bool tolerant)
{
    vec_each (column, &differ->order) {
        int order = value_compare(&a->values[column], &b->values[column], tolerant);
        if (order)
            return order;
    }
    return 0;
}

static int sort_order(const void *a, const void *b, void *differ)
{
    return compare_rows(differ, a, b, false);
}

static const char *key_of(const struct differ *differ, const struct row *row)
{
    struct buf key = buf_new(differ->arena);
    vec_each (column, &differ->keys) {
        const char *text = row->values[column].text;
        buf_printf(&key, "%zu:%s", text ? strlen(text) + 1 : 0, text ? text : "");
    }
    return key.text;
}

static row_list read_rows(struct differ *differ, const struct rows *rows, bool expected)
{
    row_list list = {0};
    bool handwritten = differ->rules->handwritten;
    size_t width = differ->columns->count;
    for (size_t i = 0; i < rows->count; i++) {
        struct row row = {rows->values + i * width, NEW_ARRAY(differ->arena, struct value, width)};
        vec_each (column, differ->columns) {
            const char *text = row.shown[column_index];
            bool is_blank = handwritten && TEXT_IS_ANY(text, "", "null");
            row.values[column_index] = value_read(differ->arena, column.type,
                                                  is_blank ? NULL : text, handwritten && expected);
        }
        vec_push(differ->arena, &list, row);
    }
    if (list.count)
        qsort_r(list.items, list.count, sizeof *list.items, sort_order, differ);
    return list;
}

static void keep_keyed(const struct differ *differ, row_list *actual, const row_list *expected)
{
    struct map wanted = {0};
    size_t kept = 0;
    vec_each (row, expected)
        map_put(differ->arena, &wanted, key_of(differ, &row), differ);
    vec_each (row, actual)
        if (map_get(&wanted, key_of(differ, &row)))
            actual->items[kept++] = row;
    actual->count = kept;
}

/* Takes the rows that both sorted lists have out of both. */
static void cancel_sorted(const struct differ *differ, row_list *a, row_list *b)
{
    size_t i = 0, j = 0, a_kept = 0, b_kept = 0;
    while (i < a->count || j < b->count) {
        int order = i == a->count ? 1 : -1;
        if (i < a->count && j < b->count)
            order = compare_rows(differ, &a->items[i], &b->items[j], true);
        if (order < 0)
            a->items[a_kept++] = a->items[i];
        if (order > 0)
            b->items[b_kept++] = b->items[j];
        i += order <= 0;
        j += order >= 0;
    }
    a->count = a_kept;
    b->count = b_kept;
}

/* Noise in one column can sort rows differently from their twins, which the merge then misses. */
static void cancel_pairwise(const struct differ *differ, row_list *a, row_list *b)
{
    size_t kept = 0;
    vec_each (row, a) {
        size_t j = 0, reach = b->count < RETRY_LIMIT ? b->count : RETRY_LIMIT;
        while (j < reach && compare_rows(differ, &row, &b->items[j], true) != 0)
            j++;
        if (j == reach) {
            a->items[kept++] = row;
            continue;
        }
        memmove(b->items + 1, b->items, j * sizeof *b->items);
        *b = (row_list){b->items + 1, b->count - 1, 0};
    }
    a->count = kept;
}

static const char *visible(struct arena *arena, const char *text)
{
    if (!text)
        return "NULL";
    bool edged = !*text || *text == ' ' || text_ends_with(text, " ");
    return edged ? arena_printf(arena, "\"%s\"", text) : text;
}

/* `after` is the other side of a changed row, or NULL. */
static void note_row(struct differ *differ, size_t *count, const char *kind, const struct row *row,
                     const struct row *after)
{
    struct arena *arena = differ->arena;
    bool sampled = ++*count <= SAMPLES_OF_A_KIND;
    if (sampled)
        vec_push(arena, &differ->sample, kind);
    for (size_t i = 0; i < differ->columns->count; i++) {
        bool moved = after && value_compare(&row->values[i], &after->values[i], true) != 0;
        differ->moved[i] |= moved;
        if (sampled)
            vec_push(arena, &differ->sample,
                     moved ? arena_printf(arena, "%s \u2192 %s", visible(arena, row->shown[i]),
                                          visible(arena, after->shown[i]))
                           : row->shown[i]);
    }
}

struct waiting {
    struct row row;
    struct waiting *next;
    bool paired;
};

static void sort_out(struct row_diff *diff, struct differ *differ, const row_list *missing,
                     const row_list *extra)
{
    struct map by_key = {0};
    struct waiting *waiting = NEW_ARRAY(differ->arena, struct waiting, extra->count);
    for (size_t i = extra->count; i-- > 0;) {
        const char *key = key_of(differ, &extra->items[i]);
        waiting[i] = (struct waiting){extra->items[i], map_get(&by_key, key), false};
        map_put(differ->arena, &by_key, key, &waiting[i]);
    }
    vec_each (row, missing) {
        const char *key = key_of(differ, &row);
        struct waiting *twin = differ->keys.count ? map_get(&by_key, key) : NULL;
        if (twin) {
            twin->paired = true;
            map_put(differ->arena, &by_key, key, twin->next);
            note_row(differ, &diff->changed, "changed", &row, &twin->row);
        } else {
            note_row(differ, &diff->missing, "missing", &row, NULL);
        }
    }
    for (size_t i = 0; i < extra->count; i++)
        if (!waiting[i].paired)
            note_row(differ, &diff->extra, "extra", &waiting[i].row, NULL);
}

static void classify_columns(struct differ *differ)
{
    size_t width = differ->columns->count;
    differ->moved = NEW_ARRAY(differ->arena, bool, width);
    for (int inexact = 0; inexact <= 1; inexact++) {
        vec_each (column, differ->columns) {
            enum type_family family = type_family_of(column.type);
            if ((family == TYPE_FLOAT || family == TYPE_DECIMAL) == inexact)
                vec_push(differ->arena, &differ->order, column_index);
            if (!inexact && strings_has(&differ->rules->keys, column.name))
                vec_push(differ->arena, &differ->keys, column_index);
        }
    }
}

struct row_diff rows_diff(struct arena *arena, const struct rows *expected,
                          const struct rows *actual, const struct row_diff_rules *rules)
{
    struct differ differ = {.arena = arena, .columns = &expected->columns, .rules = rules};
    struct row_diff diff = {0};
    classify_columns(&differ);
    row_list missing = read_rows(&differ, expected, true),
             extra = read_rows(&differ, actual, false);
    if (rules->only_keyed)
        keep_keyed(&differ, &extra, &missing);
    cancel_sorted(&differ, &missing, &extra);
    cancel_pairwise(&differ, &missing, &extra);
    sort_out(&diff, &differ, &missing, &extra);
    vec_push(arena, &diff.sample.columns, (struct column){.name = "row"});
    vec_each (column, &expected->columns) {
        vec_push(arena, &diff.sample.columns, column);
        if (differ.moved[column_index])
            vec_push(arena, &diff.columns, column.name);
    }
    diff.sample.values = differ.sample.items;
    diff.sample.count = differ.sample.count / diff.sample.columns.count;
    return diff;
}

size_t row_diff_count(const struct row_diff *diff)
{
    return diff->missing + diff->extra + diff->changed;
}

const char *row_diff_describe(struct arena *arena, const struct row_diff *diff)
{
    strings parts = {0};
    if (diff->missing)
        vec_push(arena, &parts, arena_printf(arena, "%zu missing", diff->missing));
    if (diff->extra)
        vec_push(arena, &parts, arena_printf(arena, "%zu extra", diff->extra));
    if (diff->changed)
        vec_push(arena, &parts,
                 arena_printf(arena, "%zu changed (in %s)", diff->changed,
                              text_shorten(arena, strings_join(arena, &diff->columns, ", "), 200)));
    return strings_join(arena, &parts, ", ");
}

void row_diff_put_json(cJSON *finding, const struct row_diff *diff)
{
    cJSON *numbers = json_put_object(finding, "numbers");
    json_put_int(numbers, "missing rows", (int64_t)diff->missing);
    json_put_int(numbers, "extra rows", (int64_t)diff->extra);
    json_put_int(numbers, "changed rows", (int64_t)diff->changed);
    rows_put_json(finding, "sample", &diff->sample);
}
