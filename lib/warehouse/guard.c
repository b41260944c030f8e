#include "lib/warehouse/guard.h"

#include <string.h>
#include <strings.h>

#include "lib/base/text.h"
#include "lib/sql/tree.h"
#include "lib/warehouse/catalog.h"

/* Functions that read settings, files or other relations, run SQL given as text, or write. */
static const char *const barred_prefixes[] = {
    "pg_",
    "duckdb_",
    "pragma_",
    "lo_",
    "dblink",
    "current_setting",
    "set_config",
    "getenv",
    "getvariable",
    "nextval",
    "currval",
    "setval",
    "setseed",
    "sleep",
    "write_log",
    "get_block_size",
    "get_ddl",
    "get_stage_location",
    "json_serialize",
    "json_execute",
    "query_to_",
    "table_to_",
    "schema_to_",
    "database_to_",
    "cursor_to_",
    "ts_stat",
    "ts_rewrite",
    "inet_server",
    "has_",
    "read_",
    "txid_",
    "__",
};

static const char *const pure_table_functions[] = {
    "range",
    "generate_series",
    "unnest",
    "json_each",
    "json_tree",
    "jsonb_each",
    "jsonb_each_text",
    "json_array_elements",
    "jsonb_array_elements",
    "jsonb_array_elements_text",
    NULL,
};

/* On DuckDB, someone may have given these names to macros. */
static const char bridged_table_functions[] =
    "explode explode_outer posexplode posexplode_outer inline inline_outer stack json_tuple "
    "flatten split_to_table strtok_split_to_table generator sequence";

static bool is_bridged(const struct sql_syntax *syntax)
{
    return syntax != &duckdb_syntax && syntax != &postgres_syntax;
}

static int refuse(struct error *err, const char *hint)
{
    err->is_refusal = true;
    return error_hint(err, "%s", hint);
}

int guard_refuse_relation(struct error *err, const char *name)
{
    error_set(err, "the query was refused: %s is not one of the project's relations", name);
    return refuse(err, "Name a model, seed, snapshot or source as list_tables gives it.");
}

int guard_refuse_function(struct error *err, const char *name)
{
    error_set(err, "the query was refused: it may not call %s()", name);
    return refuse(err, "Read the project's relations with built-in functions only.");
}

bool guard_bars_function(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(barred_prefixes); i++)
        if (strncasecmp(name, barred_prefixes[i], strlen(barred_prefixes[i])) == 0)
            return !text_equal_nocase(name, "pg_typeof");
    return false;
}

static bool is_permitted(struct arena *arena, const struct permit *permit, const strings *path)
{
    const char *const *parts = path->items;
    const char *name = parts[path->count - 1];
    const char *schema = path->count > 1 ? parts[path->count - 2] : permit->schema;
    const char *database = path->count > 2 ? parts[0] : permit->database;
    return path->count <= 3 &&
           (map_get(&permit->relations, catalog_key(arena, database, schema, name)) ||
            (path->count == 2 &&
             map_get(&permit->relations, catalog_key(arena, schema, "main", name))));
}

/* Within its own text, DuckDB takes a CTE's name for the CTE only in a plain UNION's last branch.
 */
static bool surely_reads_cte(const struct source *table)
{
    if (!table->cte || !span_holds(table->cte->span, table->name_span))
        return table->cte != NULL;
    const struct query *body = table->cte->query;
    return !body->set_by_name &&
           span_holds(body->branches.items[body->branches.count - 1]->span, table->name_span);
}

static int check_table(struct error *err, struct arena *arena, const struct source *table,
                       const struct permit *permit)
{
    if (table->path.count && !surely_reads_cte(table) &&
        !is_permitted(arena, permit, &table->path)) {
        strings parts = {0};
        vec_each (part, &table->path)
            vec_push(arena, &parts, sql_quote_name(arena, table->owner->sql->syntax, part));
        return guard_refuse_relation(err, strings_join(arena, &parts, "."));
    }
    if (table->kind != SOURCE_OTHER || table->left || table->row_width)
        return 0;
    const struct expr *call = table->args.items[0];
    if (call->kind != EXPR_CALL)
        return guard_refuse_function(err, "table");
    bool is_pure =
        text_among(call->name, pure_table_functions) ||
        (is_bridged(table->owner->sql->syntax) && words_find(bridged_table_functions, call->name));
    return is_pure ? 0 : guard_refuse_function(err, call->name);
}

/* A function that someone defined may read any table. */
static bool is_users_function(const struct sql_syntax *syntax, const struct expr *call)
{
    if (!call->path.count || !is_bridged(syntax))
        return false;
    return syntax != &bigquery_syntax || call->path.count > 1 ||
           !TEXT_IS_ANY(call->path.items[0], "safe", "net", "hll_count", "kll_quantiles");
}

int guard_check(struct error *err, struct arena *arena, const struct sql_syntax *syntax,
                const char *text, const struct permit *permit)
{
    const struct sql *sql =
        sql_read(err, arena, text, &(struct sql_reading){.syntax = syntax, .is_strict = true});
    if (!sql) {
        if (!strstr(err->message, "refused"))
            error_format_context(err, "the query was refused");
        return refuse(err, "Send a single read-only SELECT over the project's relations.");
    }
    vec_each (query, &sql->queries) {
        vec_each (table, &query->tables)
            if (check_table(err, arena, table, permit) < 0)
                return -1;
        vec_each (expr, &query->exprs)
            if ((expr->kind == EXPR_CALL || expr->kind == EXPR_WINDOW) &&
                (guard_bars_function(expr->name) || is_users_function(syntax, expr)))
                return guard_refuse_function(err, expr->name);
    }
    return 0;
}
