#include "agents/verifier/lookup.h"

#include "agents/facts/joins.h"
#include "agents/facts/naming.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

enum { LARGE_TABLE_ROWS = 100 * 1000, CHAIN_LIMIT = 16 };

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
                          sql_plain_name(subject->arena, field->name),
                          index < 0 ? NULL : relation->columns.items[index].type);
}

/* DISTINCT, or DISTINCT ON every column where one has a type that cannot be compared as it is. */
static const char *distinct_rows_of(struct subject *subject, const struct source *table,
                                    const struct relation *relation)
{
    struct arena *arena = subject->arena;
    strings values = {0};
    bool plain = true;
    vec_each (field, &table->fields) {
        const char *value = comparable(subject, field, relation);
        plain &= text_equal(value, sql_plain_name(arena, field->name));
        vec_push(arena, &values, value);
    }
    return plain ? edit_keywords(arena, table->owner, "distinct")
                 : arena_printf(arena, "%s (%s)", edit_keywords(arena, table->owner, "distinct on"),
                                strings_join(arena, &values, ", "));
}

static patches deduplicate(const struct lookup *lookup, const struct source *table)
{
    struct arena *arena = lookup->subject->arena;
    const char *distinct = distinct_rows_of(lookup->subject, table, lookup_table(lookup)->relation);
    patches list = {0};
    const struct query *query = table->owner;
    bool is_import = query->parent && query->from == table && query->items.count == 1 &&
                     query->items.items[0]->star && query_keeps_rows(query) && !query->limited &&
                     !query->qualify && query->outputs.count == table->fields.count &&
                     span_known(query->clause_bodies[CLAUSE_SELECT]);
    if (is_import)
        patch_before(arena, &list, query->clause_bodies[CLAUSE_SELECT],
                     arena_printf(arena, "%s ", distinct));
    else
        patch_wrap_source(arena, &list, table,
                          arena_printf(arena, "%s %s * %s", edit_keywords(arena, query, "select"),
                                       distinct, edit_keywords(arena, query, "from")),
                          "");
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

static int has_copies(bool *has, struct error *err, struct subject *subject,
                      const struct source *table, bool ignores_load_time)
{
    struct arena *arena = subject->arena;
    const char *name = sql_text(arena, table->owner->sql, table->name_span);
    strings values = {0};
    vec_each (field, &table->fields)
        if (!ignores_load_time ||
            !name_says(arena, field->name, "loaded synced ingested extracted"))
            vec_push(arena, &values, comparable(subject, field, table->relation));
    const char *rows =
        values.count < table->fields.count
            ? arena_printf(arena, "distinct %s", strings_join(arena, &values, ", "))
            : arena_printf(arena, "%s *", distinct_rows_of(subject, table, table->relation));
    int64_t copies;
    int rc = subject_number(&copies, err, subject,
                            arena_printf(arena,
                                         "select (select count(*) from %s) - (select count(*) from "
                                         "(select %s from %s) as _rows)",
                                         name, rows, name));
    *has = copies > 0;
    return rc;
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

static int examine_rows(struct lookup *lookup, struct error *err)
{
    struct subject *subject = lookup->subject;
    struct source *table = lookup_table(lookup);
    int64_t rows = 0;
    bool has = false;
    if (table->relation && table_keys_of(subject, table).count &&
        workspace_row_count(&rows, err, subject->workspace, table->relation) < 0)
        return -1;
    if (rows < LARGE_TABLE_ROWS && has_copies(&has, err, subject, table, false) < 0)
        return -1;
    lookup->rows = rows >= LARGE_TABLE_ROWS ? ROWS_LARGE_AND_KEYED
                   : has                    ? ROWS_HAVE_COPIES
                                            : ROWS_DIFFER;
    return 0;
}

int lookup_open(struct lookup *lookup, struct error *err, struct subject *subject,
                struct source *side)
{
    struct source *join = side->parent;
    *lookup = (struct lookup){subject, join, side, side == join->left ? join->right : join->left,
                              .rows = ROWS_DIFFER};
    chains found = {0};
    add_chains(&found, subject->arena, &(struct map){0}, &(sources){0}, side);
    vec_each (chain, &found) {
        lookup->chain = chain;
        if (examine_rows(lookup, err) < 0)
            return -1;
        if (lookup->rows != ROWS_DIFFER)
            return 0;
    }
    if (found.count > 1)
        lookup->chain.count = 0;
    return 0;
}

bool lookup_holds_children(const struct lookup *lookup)
{
    struct join_keys joined = join_keys_of(lookup->subject->arena, lookup->join);
    vec_each (field,
              lookup->other == lookup->join->left ? &joined.left_fields : &joined.right_fields) {
        table_keys keys = table_keys_of(lookup->subject, field->source);
        vec_each (key, &keys)
            if (key.fields.count == 1 && key.fields.items[0] == field)
                return true;
    }
    return false;
}

/* The one table of which a model passes rows on, one by one; NULL if it does more. */
static const struct source *table_passed_on(struct subject *subject, const struct source *table)
{
    struct error ignored;
    const struct dbt_node *node = workspace_node_of(subject->workspace, table);
    struct subject *model = node && node->kind == DBT_MODEL
                                ? subject_open(&ignored, subject->arena, subject->workspace, node)
                                : NULL;
    const struct sql *sql = model && model->code ? subject_sql(&ignored, model) : NULL;
    for (const struct query *query = sql ? sql->root : NULL; query && query_keeps_rows(query);
         query = query->from->query)
        if (query->from->kind == SOURCE_RELATION)
            return query->from;
    return NULL;
}

bool lookup_lost_its_id(const struct lookup *lookup)
{
    struct error ignored; /* what cannot be read does not tell the rows apart */
    bool has = true;
    const struct source *table = lookup_holds_children(lookup) ? lookup_table(lookup) : NULL;
    for (int depth = 0; has && table && depth < CHAIN_LIMIT; depth++)
        if ((table = table_passed_on(lookup->subject, table)) &&
            has_copies(&has, &ignored, lookup->subject, table, true) < 0)
            return false;
    return !has;
}
