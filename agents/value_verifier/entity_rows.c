#include "agents/value_verifier/entity_rows.h"

#include <string.h>

#include "agents/facts/compare.h"
#include "agents/facts/naming.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

/* A user is one user in however many rows of `daily_active_users`. The middle word of
 * `stg_stripe_customers` is only where they come from. */
static bool is_seen_in_rows(struct arena *arena, const char *table, const char *entity)
{
    const char *own_name = strstr(table, "__") ? strstr(table, "__") + 2 : table;
    strings words = text_split(arena, own_name, "_");
    const char *first = words.count ? words.items[0] : "";
    size_t prefixes = TEXT_IS_ANY(first, "raw", "src", "base", "stg")
                          ? 1 + !name_says(arena, own_name, "active hourly daily weekly monthly")
                          : TEXT_IS_ANY(first, "int", "dim", "fct", "fact", "mart");
    return words.count > prefixes + text_split(arena, entity, "_").count &&
           (name_is_of_people(arena, entity) || name_says(arena, entity, "device product"));
}

static strings columns_of_versions(struct arena *arena, const struct source *table)
{
    strings found = {0};
    vec_each (field, &table->fields)
        if (name_says(arena, field->name,
                      "valid_from valid_to effective_from effective_to is_current is_latest "
                      "snapshot as_of fivetran_active updated_at"))
            vec_push(arena, &found, field_sql(arena, field));
    return found;
}

static strings columns_of_lines(struct arena *arena, const struct source *table, const char *entity)
{
    strings found = {0};
    strings endings = text_split(
        arena, "line_id line_number line_item line_item_number item_id product_id sku", " ");
    vec_each (field, &table->fields)
        if (name_ends_in_any(arena, field->name, &endings) &&
            !name_says(arena, entity, "line item"))
            vec_push(arena, &found, field_sql(arena, field));
    return found;
}

/* `order_id` in `order_products`. */
static strings ids_in_the_name(struct arena *arena, const struct field *key)
{
    strings ids = {0};
    vec_each (field, &key->source->fields) {
        const char *end = strrchr(field->name, '_');
        if (field != key && end && name_is_id(field->name) &&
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
        cut_source(arena, key->source, group_spread_items(arena, values),
                   arena_printf(arena, "where %s is not null group by %s", name, name)));
}

/* The table's `order_id`, where total_orders counts the id of something else. People are often
 * counted by a wider id on purpose, such as their household's. */
static const struct field *id_passed_over(struct arena *arena, const struct field *key,
                                          const char *entity)
{
    if (!name_is_id(key->name) || !strchr(key->name, '_') ||
        name_says(arena, key->name, name_last_word(entity)) || name_is_of_people(arena, entity))
        return NULL;
    const char *wanted = arena_printf(arena, "%s_id", name_singular(arena, entity));
    vec_each (field, &key->source->fields)
        if (text_equal_nocase(field->name, wanted))
            return field;
    return NULL;
}

int entity_rows_doubt(const char **rows, struct error *err, struct subject *subject,
                      const struct field *key, const char *entity)
{
    struct arena *arena = subject->arena;
    const struct source *table = key->source;
    *rows = is_seen_in_rows(arena, source_label(table), entity) ? "rows of another kind" : NULL;
    if (*rows)
        return 0;
    const struct field *own_id = id_passed_over(arena, key, entity);
    key = own_id ? own_id : key;

    struct group_spread spread = {0};
    const struct {
        strings columns; /* that would tell such rows of one key apart */
        const char *rows;
    } kinds[] = {
        {columns_of_versions(arena, table), "rows that are versions"},
        {ids_in_the_name(arena, key), "rows that each link one to something else"},
        {columns_of_lines(arena, table, entity), "rows that are lines"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].columns.count && measure(&spread, err, subject, key, &kinds[i].columns) < 0)
            return -1;
        if (spread.most_values > 1) {
            *rows = kinds[i].rows;
            return 0;
        }
    }
    strings values = {0};
    vec_each (field, &table->fields)
        if (field->name[0] != '_' || field == key) /* a loader's own columns differ in a copy */
            vec_push(arena, &values, field_sql(arena, field));
    if (measure(&spread, err, subject, key, &values) < 0)
        return -1;
    if (spread.most_rows > 1 && spread.most_values == 1)
        *rows = "rows that are copies";
    return 0;
}
