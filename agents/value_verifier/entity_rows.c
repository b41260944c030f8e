#include "agents/value_verifier/entity_rows.h"

#include <string.h>

#include "agents/facts/compare.h"
#include "agents/facts/naming.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

/* A user is one user in however many rows of `daily_active_users`. The middle word of
 * `stg_stripe_customers` is only where they come from. */
static bool is_seen_in_rows(struct subject *subject, const char *table, const char *entity)
{
    const char *own_name = strstr(table, "__") ? strstr(table, "__") + 2 : table;
    strings words = text_split(subject->arena, own_name, "_");
    const char *first = words.count ? words.items[0] : "";
    size_t prefixes = NAME_SAYS(subject, first, staging_layers)
                          ? 1 + !NAME_SAYS(subject, own_name, sightings)
                          : NAME_SAYS(subject, first, layers);
    return words.count > prefixes + text_split(subject->arena, entity, "_").count &&
           (NAME_SAYS(subject, entity, people) || NAME_SAYS(subject, entity, sighted));
}

/* The table's `order_id`, where total_orders counts the id of something else. People are often
 * counted by a wider id on purpose, such as their household's. */
static const struct field *own_id(struct subject *subject, const struct field *key,
                                  const char *entity)
{
    struct arena *arena = subject->arena;
    const struct vocabulary *words = subject->workspace->words;
    if (!name_identified(arena, words, key->name) ||
        name_has(arena, key->name, name_last_word(entity)) || NAME_SAYS(subject, entity, people))
        return key;
    vec_each (field, &key->source->fields)
        if (text_equal_nocase(name_identified(arena, words, field->name),
                              name_singular(arena, entity)))
            return field;
    return key;
}

enum { VERSIONS, LINKS, LINES, COPIES, SORT_COUNT };

/* The columns that would tell such rows of one key apart. */
static void sort_columns(strings sorted[SORT_COUNT], struct subject *subject,
                         const struct field *key, const char *entity)
{
    struct arena *arena = subject->arena;
    const struct source *table = key->source;
    bool has_only_ids = true;
    vec_each (field, &table->fields)
        has_only_ids &= name_is_id(subject->workspace->words, field->name);
    vec_each (field, &table->fields) {
        const char *thing = name_identified(arena, subject->workspace->words, field->name);
        const bool is_of_sort[SORT_COUNT] = {
            [VERSIONS] = NAME_SAYS(subject, field->name, versions),
            /* `order_id` in `order_products`. */
            [LINKS] = field != key && thing &&
                      (has_only_ids || name_has(arena, source_label(table), thing)),
            [LINES] = NAME_ENDS_IN(subject, field->name, lines) &&
                      !NAME_SAYS(subject, arena_printf(arena, "%s_id", entity), lines),
            /* A loader's own columns differ in a copy. */
            [COPIES] = field->name[0] != '_' || field == key};
        for (size_t i = 0; i < SORT_COUNT; i++)
            if (is_of_sort[i])
                vec_push(arena, &sorted[i], field_sql(arena, field));
    }
}

enum answer entity_rows_are_others(const char **rows, struct subject *subject,
                                   const struct field *key, const char *entity)
{
    static const char *const descriptions[SORT_COUNT] = {
        "rows that are versions", "rows that each link one to something else",
        "rows that are lines", "rows that are copies"};
    const struct speller *speller = subject->speller;
    if (is_seen_in_rows(subject, source_label(key->source), entity))
        return YES;
    key = own_id(subject, key, entity);
    const char *name = field_sql(subject->arena, key);
    struct point keyed = point_where(speller, point_source(speller, key->source, NULL),
                                     SPELL(speller, NOT_NULL, name));
    strings sorted[SORT_COUNT] = {0};
    sort_columns(sorted, subject, key, entity);
    enum answer are_others = NO;
    for (size_t i = 0; i < SORT_COUNT && are_others != YES; i++) {
        if (!sorted[i].count)
            continue;
        struct spread spread = spread_of(subject, keyed, &(strings){&name, 1, 1}, &sorted[i]);
        are_others = answer_or(are_others, i == COPIES ? spread.are_copies : spread.some_differ);
        *rows = descriptions[i];
    }
    return are_others;
}
