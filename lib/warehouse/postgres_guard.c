#include "lib/warehouse/postgres_guard.h"

#include <stdlib.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/warehouse/catalog.h"
#include "lib/warehouse/guard.h"

enum { KIND, SCHEMA, NAME, IS_PURE };

/* Pure: built in and not volatile, or an extension's immutable C function. A function in SQL or
 * PL/pgSQL can do anything, whatever it declares. */
#define USED_SQL                                                                                   \
    "select 'relation', n.nspname, c.relname, false from pg_catalog.pg_class c"                    \
    " join pg_catalog.pg_namespace n on n.oid = c.relnamespace where c.oid in (%s)"                \
    " union all select 'function', n.nspname, p.proname, case when p.oid < 16384"                  \
    "  then p.provolatile <> 'v' or p.proname in ('random', 'clock_timestamp', 'gen_random_uuid')" \
    "  else p.provolatile = 'i' and l.lanname in ('c', 'internal') end"                            \
    " from pg_catalog.pg_proc p join pg_catalog.pg_namespace n on n.oid = p.pronamespace"          \
    " join pg_catalog.pg_language l on l.oid = p.prolang where p.oid in (%s)"                      \
    " or p.oid in (select oprcode::oid from pg_catalog.pg_operator where oid in (%s))"

/* A name in the query that looks like one of these fields can only add to what is judged. */
const char *postgres_guard_sql(struct arena *arena, const char *analysis)
{
    struct buf relations = buf_new(arena), functions = buf_new(arena), operators = buf_new(arena);
    strings words = text_split(arena, analysis, " \n");
    for (size_t i = 0; i + 1 < words.count; i++) {
        const char *field = words.items[i];
        struct buf *list = NULL;
        if (text_equal(field, ":relid"))
            list = &relations;
        else if (TEXT_IS_ANY(field, ":funcid", ":aggfnoid", ":winfnoid"))
            list = &functions;
        else if (TEXT_IS_ANY(field, ":opno", ":sortop", ":eqop"))
            list = &operators;
        if (list)
            buf_printf(list, "%u, ", (unsigned)strtoul(words.items[i + 1], NULL, 10));
    }
    buf_add(&relations, "0");
    buf_add(&functions, "0");
    buf_add(&operators, "0");
    return arena_printf(arena, USED_SQL, relations.text, functions.text, operators.text);
}

/* As dbt wrote it, or folded, for a project that does not quote. */
static bool is_spelling_of(struct arena *arena, const char *actual, const char *permitted)
{
    return text_equal(actual, permitted) || text_equal(actual, text_lower(arena, permitted));
}

int postgres_guard_check(struct error *err, struct arena *arena, const struct rows *used,
                         const struct permit *permit)
{
    for (size_t row = 0; row < used->count; row++) {
        const char *schema = rows_text(used, row, SCHEMA), *name = rows_text(used, row, NAME);
        if (text_equal(rows_text(used, row, KIND), "function")) {
            if (!text_equal(rows_text(used, row, IS_PURE), "true") || guard_bars_function(name))
                return guard_refuse_function(err, name);
            continue;
        }
        const struct relation *permitted =
            map_get(&permit->relations, catalog_key(arena, permit->database, schema, name));
        if (!permitted || !is_spelling_of(arena, schema, permitted->schema) ||
            !is_spelling_of(arena, name, permitted->name))
            return guard_refuse_relation(
                err, sql_quote_relation(arena, &postgres_syntax, NULL, schema, name));
    }
    return 0;
}
