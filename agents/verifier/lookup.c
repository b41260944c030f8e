#include "agents/verifier/lookup.h"

#include "agents/facts/columns.h"
#include "agents/facts/joins.h"
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/findings/remedy.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

enum { CHAIN_LIMIT = 16 };

typedef VEC(sources) chains;

struct source *lookup_table(const struct lookup *lookup)
{
    return lookup->chain.count ? lookup->chain.items[lookup->chain.count - 1] : lookup->side;
}

static const char *comparable(struct subject *subject, const struct field *field,
                              const struct relation *relation)
{
    int index = relation ? columns_find(&relation->columns, field->name) : -1;
    return sql_comparable(subject->arena, subject->db->dialect,
                          spell_name(subject->speller, field->name),
                          index < 0 ? NULL : relation->columns.items[index].type);
}

/* DISTINCT, or DISTINCT ON every column where one has a type that cannot be compared as it is. */
static const char *distinct_rows_of(struct subject *subject, const struct source *table,
                                    const struct relation *relation, const char *items)
{
    const struct speller *speller = speller_for(subject, table->owner);
    strings values = {0};
    bool plain = true;
    vec_each (field, &table->fields) {
        const char *value = comparable(subject, field, relation);
        plain &= text_equal(value, spell_name(speller, field->name));
        vec_push(subject->arena, &values, value);
    }
    return plain ? SPELL(speller, DISTINCT, items)
                 : SPELL(speller, DISTINCT_ON, spell_list(speller, &values), items);
}

static patches deduplicate(const struct lookup *lookup, const struct source *table)
{
    struct arena *arena = lookup->subject->arena;
    const struct relation *relation = lookup_table(lookup)->relation;
    patches list = {0};
    const struct query *query = table->owner;
    bool is_import = query->parent && query->from == table && query->items.count == 1 &&
                     query->items.items[0]->star && query_keeps_rows(query) && !query->limited &&
                     !query->qualify && query->outputs.count == table->fields.count &&
                     span_known(query->clause_bodies[CLAUSE_SELECT]);
    if (is_import)
        patch_before(arena, &list, query->clause_bodies[CLAUSE_SELECT],
                     distinct_rows_of(lookup->subject, table, relation, ""));
    else
        patch_wrap_source(arena, &list, table,
                          SPELL(speller_for(lookup->subject, query), SELECT,
                                distinct_rows_of(lookup->subject, table, relation, "*"),
                                PATCH_HOLE));
    return list;
}

patches lookup_without_copies(const struct lookup *lookup)
{
    return deduplicate(lookup, lookup_table(lookup));
}

patches lookup_repair(const struct lookup *lookup)
{
    vec_each (table, &lookup->chain)
        if (table->cte && (table->cte->ephemeral || table->cte->uses > 1))
            return deduplicate(lookup, table);
    return lookup_without_copies(lookup);
}

static enum answer has_copies(struct subject *subject, const struct source *table,
                              bool ignores_load_time)
{
    strings values = {0};
    if (!table->relation)
        return NO;
    const struct glance *glance = map_get(&subject->workspace->glances, table->relation->sql);
    vec_each (column, &table->relation->columns) {
        if (ignores_load_time && NAME_SAYS(subject, column.name, load_times))
            continue;
        struct column_glance seen = glance_column(glance, column.name);
        if (seen.is_unique && seen.has_no_null)
            return NO;
        vec_push(subject->arena, &values,
                 sql_comparable(subject->arena, subject->db->dialect,
                                spell_name(subject->speller, column.name), column.type));
    }
    if (!values.count)
        return YES;
    return table_has_copies(subject, table->relation->sql, &values);
}

static void add_chains(chains *found, struct arena *arena, struct map *seen, const sources *above,
                       struct source *table);

static void add_chains_of_query(chains *found, struct arena *arena, struct map *seen,
                                const sources *above, const struct query *query)
{
    if (map_get(seen, map_key_of(arena, query)))
        return;
    map_put(arena, seen, map_key_of(arena, query), query);
    if (query_keeps_rows(query))
        add_chains(found, arena, seen, above, source_leading(query->from));
    vec_each (branch, &query->branches)
        if (text_equal(query->set_operator, "union") && query->set_all)
            add_chains_of_query(found, arena, seen, above, branch);
}

static void add_chains(chains *found, struct arena *arena, struct map *seen, const sources *above,
                       struct source *table)
{
    sources chain = {0};
    vec_each (earlier, above)
        vec_push(arena, &chain, earlier);
    vec_push(arena, &chain, table);
    if (table->kind == SOURCE_RELATION && found->count < CHAIN_LIMIT)
        vec_push(arena, found, chain);
    if (table->kind == SOURCE_QUERY)
        add_chains_of_query(found, arena, seen, &chain, table->query);
}

static void examine_rows(struct lookup *lookup)
{
    struct subject *subject = lookup->subject;
    struct source *table = lookup_table(lookup);
    int64_t rows = table->relation && keys_of_source(&subject->keys, table).count
                       ? table_rows(subject, table_of_relation(subject, table->relation))
                       : 0;
    enum answer has =
        rows < 0 || rows >= LARGE_TABLE_ROWS ? UNKNOWN : has_copies(subject, table, false);
    lookup->rows = rows >= LARGE_TABLE_ROWS ? ROWS_LARGE_AND_KEYED
                   : has == YES             ? ROWS_HAVE_COPIES
                   : has == NO              ? ROWS_DIFFER
                                            : ROWS_UNKNOWN;
}

struct lookup lookup_open(struct subject *subject, struct source *side)
{
    struct lookup lookup = {subject, side->parent, side, side_opposite(side), .rows = ROWS_DIFFER};
    chains found = {0};
    add_chains(&found, subject->arena, &(struct map){0}, &(sources){0}, side);
    vec_each (chain, &found) {
        lookup.chain = chain;
        examine_rows(&lookup);
        if (lookup.rows != ROWS_DIFFER)
            return lookup;
    }
    if (found.count > 1)
        lookup.chain.count = 0;
    return lookup;
}

/* The one table of which a model passes rows on, one by one; NULL if it does more. */
static const struct source *table_passed_on(struct subject *subject, const struct source *table)
{
    const struct dbt_node *node = workspace_node_of(subject->workspace, table);
    const struct sql *sql = node ? node_sql(subject->workspace, node) : NULL;
    for (const struct query *query = sql ? sql->root : NULL; query && query_keeps_rows(query);
         query = query->from->query)
        if (query->from->kind == SOURCE_RELATION)
            return query->from;
    return NULL;
}

enum answer lookup_lost_its_id(const struct lookup *lookup)
{
    enum answer has = YES;
    const struct source *table =
        side_joins_a_key(lookup->subject, lookup->side) ? lookup_table(lookup) : NULL;
    for (int depth = 0; has == YES && table && depth < CHAIN_LIMIT; depth++)
        if ((table = table_passed_on(lookup->subject, table)) && table->relation)
            has = has_copies(lookup->subject, table, true);
    return answer_not(has);
}
