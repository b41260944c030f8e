#include "agents/proof/table_diff.h"

#include <string.h>

#include "agents/proof/cell.h"
#include "lib/base/text.h"

/* How many more rows than expected are fetched. Past that, only those with an expected key are. */
enum { SURPLUS_ROWS = 1000 };

static const char *key_literal(const struct speller *speller, const struct column *column,
                               const char *value)
{
    struct arena *arena = speller->arena;
    enum type_family family = type_family_of(column->type);
    if (type_family_is_number(family) && !strchr(value, 'n'))
        return number_shortest(arena, value);
    if (family == TYPE_TIMESTAMP && !strchr(value, 'n'))
        value = arena_printf(arena, "%s%s+00", value, strchr(value, ' ') ? "" : " 00:00:00");
    bool is_plain = family <= TYPE_TEXT || family >= TYPE_NESTED;
    return is_plain ? spell_text(speller, value) : spell_typed(speller, value, column->type);
}

/* True for every row whose key column holds one of the expected values. */
static const char *key_condition(const struct speller *speller, const struct rows *expected,
                                 size_t index)
{
    struct arena *arena = speller->arena;
    const struct column *column = &expected->columns.items[index];
    enum type_family family = type_family_of(column->type);
    bool as_text = family <= TYPE_TEXT || family >= TYPE_NESTED, has_blank = false;
    const char *value = spell_name(speller, column->name);
    strings literals = {0}, ways = {0};
    struct map seen = {0};
    for (size_t row = 0; row < expected->count; row++) {
        const char *text = rows_text(expected, row, index);
        has_blank |= !text || TEXT_IS_ANY(text, "", "null");
        if (text && map_add_once(arena, &seen, text))
            vec_push(arena, &literals, key_literal(speller, column, text));
    }
    if (as_text && has_blank)
        vec_push(arena, &literals, spell_text(speller, ""));
    if (literals.count)
        vec_push(arena, &ways,
                 SPELL(speller, AMONG,
                       as_text ? spell_as_text(speller, value, column->type) : value,
                       spell_list(speller, &literals)));
    if (has_blank)
        vec_push(arena, &ways, SPELL(speller, IS_NULL, value));
    return spell_any(speller, &ways);
}

static strings identifying_columns(struct arena *arena, const struct dbt_node *model,
                                   const columns *present)
{
    vec_each (key, &model->keys) {
        strings names = {0};
        vec_each (name, &key.columns)
            if (columns_find(present, name) >= 0)
                vec_push(arena, &names, present->items[columns_find(present, name)].name);
        if (names.count == key.columns.count && !key.where)
            return names;
    }
    strings first = {0};
    if (present->count)
        vec_push(arena, &first, present->items[0].name);
    return first;
}

static const char *select_columns(const struct speller *speller, struct point point,
                                  const columns *list)
{
    strings names = {0};
    vec_each (column, list)
        vec_push(speller->arena, &names, spell_name(speller, column.name));
    return point_sql(speller, point, spell_list(speller, &names), "");
}

const struct rows *rows_at(struct error *err, struct subject *subject, struct point point,
                           const columns *list, size_t most)
{
    const struct speller *speller = subject->speller;
    const char *sql = SPELL(speller, LIMIT, select_columns(speller, point, list),
                            spell_number(speller, (int64_t)most + 1));
    return db_query(err, subject->arena, subject->db, sql, most);
}

int table_diff(struct table_diff *out, struct error *err, struct subject *subject,
               struct point point, const struct rows *want, struct row_diff_rules rules)
{
    const struct speller *speller = subject->speller;
    *out = (struct table_diff){0};
    if (!rules.keys.count)
        rules.keys = identifying_columns(subject->arena, subject->node, &want->columns);
    if (!rules.only_keyed) {
        struct reading count = probe_rows(subject->prober, point, NULL);
        if (!count.rows)
            return prober_fail(err, subject->prober);
        out->total = reading_int(count, 0);
    }
    size_t limit = want->count + SURPLUS_ROWS, total = (size_t)out->total;
    bool by_key = rules.only_keyed || total > limit;
    if (by_key && !rules.handwritten)
        return 0;
    vec_each (key, by_key ? &rules.keys : &(strings){0})
        point =
            point_where(speller, point,
                        key_condition(speller, want, (size_t)columns_find(&want->columns, key)));
    out->sql = select_columns(speller, point, &want->columns);
    const struct rows *got =
        rows_at(err, subject, point, &want->columns, by_key ? 10 * limit : limit);
    if (!got)
        return -1;
    out->rows = rows_diff(subject->arena, want, got, &rules);
    out->rows.extra += total > got->count ? total - got->count : 0;
    if (!got->truncated || !rules.only_keyed)
        return 0;
    error_format(err, "more than %zu rows of the model have the expected keys", got->count);
    return error_hint(err, "Add \"(key)\" to the heading of each column that identifies a row.");
}
