#include "agents/value_verifier/entity_rows.h"

#include <string.h>

#include "agents/compare.h"
#include "agents/naming.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"
#include "lib/sql/probe.h"

static bool has_column_saying(struct arena *arena, const struct source *table, const char *phrases)
{
    vec_each (field, &table->fields)
        if (name_says(arena, field->name, phrases))
            return true;
    return false;
}

/* A user is one user in however many rows of `daily_active_users`. */
static bool is_seen_in_rows(struct arena *arena, const char *table, const char *entity)
{
    const char *own_name = strstr(table, "__") ? strstr(table, "__") + 2 : table;
    strings words = text_split(arena, own_name, "_");
    bool has_layer = words.count && TEXT_IS_ANY(words.items[0], "raw", "src", "base", "stg", "int",
                                                "dim", "fct", "fact");
    return words.count > has_layer + text_split(arena, entity, "_").count &&
           name_says(arena, entity,
                     "user customer client account member visitor subscriber employee patient "
                     "student player device product");
}

/* `order_id` in `order_products`. */
static strings ids_in_the_name(struct arena *arena, const struct field *key)
{
    strings ids = {0};
    vec_each (field, &key->source->fields) {
        const char *end = strrchr(field->name, '_');
        if (field != key && end && name_is_id(arena, field->name) &&
            name_says(arena, source_label(key->source),
                      arena_strndup(arena, field->name, (size_t)(end - field->name))))
            vec_push(arena, &ids, field_sql(arena, field));
    }
    return ids;
}

static int measure(struct group_spread *spread, struct error *err, struct subject *subject,
                   const struct field *key, const strings *values)
{
    struct arena *arena = subject->arena;
    const char *name = field_sql(arena, key);
    return group_spread_of(
        spread, err, subject,
        probe_source(arena, key->source, group_spread_items(arena, values),
                     arena_printf(arena, "where %s is not null group by %s", name, name)));
}

int entity_rows_doubt(const char **rows, struct error *err, struct subject *subject,
                      const struct field *key, const char *entity)
{
    struct arena *arena = subject->arena;
    const struct source *table = key->source;
    *rows = NULL;
    if (has_column_saying(arena, table,
                          "valid_from valid_to effective_from effective_to is_current is_latest "
                          "snapshot as_of fivetran_active"))
        *rows = "rows that are versions";
    else if (is_seen_in_rows(arena, source_label(table), entity) ||
             (has_column_saying(arena, table, "line_id line_number line_item") &&
              !name_says(arena, entity, "line item")))
        *rows = "rows of another kind";
    if (*rows)
        return 0;

    struct group_spread spread = {0};
    strings others = ids_in_the_name(arena, key), values = {0};
    if (others.count && measure(&spread, err, subject, key, &others) < 0)
        return -1;
    if (spread.most_values > 1) {
        *rows = "rows that each link one to something else";
        return 0;
    }
    vec_each (field, &table->fields)
        if (field->name[0] != '_' || field == key) /* a loader's own columns differ in a copy */
            vec_push(arena, &values, field_sql(arena, field));
    if (measure(&spread, err, subject, key, &values) < 0)
        return -1;
    if (spread.most_rows > 1 && spread.most_values == 1)
        *rows = "rows that are copies";
    return 0;
}
