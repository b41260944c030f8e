#include "lib/warehouse/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/map.h"
#include "lib/base/text.h"
#include "lib/sql/tree.h"

enum { DATABASE, SCHEMA, NAME, IS_VIEW, COLUMN, TYPE };
enum { MARK_TABLE = 't', MARK_VIEW = 'v', MARK_COLUMN = 'c' };

struct entry {
    struct relation relation;
    const struct entry *other_case; /* PostgreSQL can hold both "Orders" and orders */
};

struct catalog {
    struct arena *arena;
    const struct dialect *dialect;
    const char *database;
    strings search_path;
    const cJSON *unreachable;
    size_t count;
    struct map by_key;
    struct map changes; /* by key: of JSON, {"at": seconds} */
};

static void pack_field(struct buf *out, const char *text)
{
    buf_printf(out, "%zu:%s", strlen(text), text);
}

static bool starts_relation(const struct rows *rows, size_t row)
{
    for (size_t part = DATABASE; part <= NAME; part++)
        if (row == 0 || !text_equal(rows_text(rows, row, part), rows_text(rows, row - 1, part)))
            return true;
    return false;
}

const char *catalog_pack(struct arena *arena, const struct rows *rows)
{
    struct buf out = buf_new(arena);
    for (size_t row = 0; row < rows->count; row++) {
        if (starts_relation(rows, row)) {
            bool is_view = text_equal(rows_text(rows, row, IS_VIEW), "true");
            buf_add_char(&out, is_view ? MARK_VIEW : MARK_TABLE);
            for (size_t part = DATABASE; part <= NAME; part++)
                pack_field(&out, rows_text(rows, row, part));
        }
        if (rows_text(rows, row, COLUMN) && rows_text(rows, row, TYPE)) {
            buf_add_char(&out, MARK_COLUMN);
            pack_field(&out, rows_text(rows, row, COLUMN));
            pack_field(&out, rows_text(rows, row, TYPE));
        }
    }
    return out.text;
}

static const char *unpack_field(struct arena *arena, const char **cursor)
{
    char *colon;
    size_t length = strtoul(*cursor, &colon, 10);
    const char *start = colon + (*colon == ':');
    length = strnlen(start, length);
    *cursor = start + length;
    return arena_strndup(arena, start, length);
}

const char *catalog_key(struct arena *arena, const char *database, const char *schema,
                        const char *name)
{
    return text_lower(arena, arena_printf(arena, "%zu %zu %s%s%s", strlen(database), strlen(schema),
                                          database, schema, name));
}

static struct relation *unpack_relation(struct catalog *catalog, const char **cursor)
{
    struct arena *arena = catalog->arena;
    struct entry *entry = NEW(arena, struct entry);
    struct relation *relation = &entry->relation;
    relation->database = unpack_field(arena, cursor);
    relation->schema = unpack_field(arena, cursor);
    relation->name = unpack_field(arena, cursor);
    relation->sql = sql_quote_relation(arena, catalog->dialect->syntax, relation->database,
                                       relation->schema, relation->name);
    const char *key = catalog_key(arena, relation->database, relation->schema, relation->name);
    entry->other_case = map_get(&catalog->by_key, key);
    map_put(arena, &catalog->by_key, key, entry);
    catalog->count++;
    return relation;
}

struct catalog *db_catalog(struct error *err, struct arena *arena, struct db *db)
{
    cJSON *request = json_object(arena);
    json_put_text(request, "op", "catalog");
    const cJSON *reply = db->call(err, arena, db, request);
    if (!reply)
        return NULL;
    struct catalog *catalog = NEW(arena, struct catalog);
    catalog->arena = arena;
    catalog->dialect = db->dialect;
    catalog->database = json_text_or(reply, "database", "");
    catalog->search_path = json_strings(arena, json_get(reply, "search_path"));
    catalog->unreachable = json_get(reply, "unreachable");
    json_each (change, json_get(reply, "changes"))
        map_put(arena, &catalog->changes,
                catalog_key(arena, json_text_or(change, "database", ""),
                            json_text_or(change, "schema", ""), json_text_or(change, "name", "")),
                change);
    struct relation *relation = NULL;
    for (const char *cursor = json_text_or(reply, "relations", ""); *cursor;) {
        char mark = *cursor++;
        if (mark == MARK_COLUMN && relation) {
            const char *name = unpack_field(arena, &cursor);
            const char *type = unpack_field(arena, &cursor);
            vec_push(arena, &relation->columns, (struct column){name, type});
        } else {
            relation = unpack_relation(catalog, &cursor);
            relation->is_view = mark == MARK_VIEW;
        }
    }
    return catalog;
}

/* We are not told whether a name was quoted, so it matches as written, or else folded. */
static const struct relation *find_in(const struct catalog *catalog, const char *database,
                                      const char *schema, const char *name)
{
    struct arena *arena = catalog->arena;
    const struct entry *entry =
        map_get(&catalog->by_key, catalog_key(arena, database, schema, name));
    if (!catalog->dialect->quoted_names_keep_case)
        return entry ? &entry->relation : NULL;
    const struct sql_syntax *syntax = catalog->dialect->syntax;
    const struct relation *folded = NULL;
    for (; entry; entry = entry->other_case) {
        const struct relation *relation = &entry->relation;
        bool same_schema = text_equal(relation->schema, schema);
        bool same_name = text_equal(relation->name, name);
        if (same_schema && same_name)
            return relation;
        if ((same_schema || text_equal(relation->schema, sql_folded_name(arena, syntax, schema))) &&
            (same_name || text_equal(relation->name, sql_folded_name(arena, syntax, name))))
            folded = relation;
    }
    return folded;
}

static const struct relation *find_on_path(const struct catalog *catalog, const char *database,
                                           const char *name)
{
    vec_each (schema, &catalog->search_path) {
        const struct relation *relation = find_in(catalog, database, schema, name);
        if (relation)
            return relation;
    }
    return NULL;
}

const struct relation *catalog_find(const struct catalog *catalog, const char *database,
                                    const char *schema, const char *name)
{
    bool has_database = database && *database;
    if (!has_database)
        database = catalog->database;
    if (!schema || !*schema)
        return find_on_path(catalog, database, name);
    const struct relation *relation = find_in(catalog, database, schema, name);
    /* DuckDB also reads a.b as database.table. */
    return relation || has_database ? relation : find_on_path(catalog, schema, name);
}

const char *catalog_unreachable(const struct catalog *catalog, const char *database)
{
    json_each (reason, catalog->unreachable)
        if (text_equal_nocase(reason->string, database))
            return reason->valuestring;
    return NULL;
}

int64_t catalog_changed_at(const struct catalog *catalog, const struct relation *relation)
{
    const char *key =
        catalog_key(catalog->arena, relation->database, relation->schema, relation->name);
    return json_int(map_get(&catalog->changes, key), "at", 0);
}

size_t catalog_count(const struct catalog *catalog)
{
    return catalog->count;
}

static const struct relation *find_by_path(void *catalog, const strings *path)
{
    const char *const *parts = path->items;
    if (path->count > 2)
        return path->count == 3 ? catalog_find(catalog, parts[0], parts[1], parts[2]) : NULL;
    if (path->count == 1)
        return catalog_find(catalog, NULL, NULL, parts[0]);
    const struct relation *relation = catalog_find(catalog, NULL, parts[0], parts[1]);
    return relation ? relation : catalog_find(catalog, parts[0], NULL, parts[1]);
}

struct sql_resolver sql_catalog_resolver(const struct catalog *catalog)
{
    return (struct sql_resolver){find_by_path, (void *)catalog, .can_describe = true};
}
