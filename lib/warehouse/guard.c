#include "lib/warehouse/guard.h"

#include <string.h>
#include <strings.h>

#include "lib/base/text.h"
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

/* The CTEs in scope, innermost first. */
struct scope {
    const char *name;
    const struct scope *outer;
};

struct guard {
    struct error *err;
    struct arena *arena;
    const struct permit *permit;
};

static int check_node(const struct guard *guard, const cJSON *node, const struct scope *scope);

int guard_refuse_relation(struct error *err, const char *name)
{
    error_set(err, "the query was refused: %s is not one of the project's relations", name);
    return error_hint(err, "Name a model, seed, snapshot or source as list_tables gives it.");
}

int guard_refuse_function(struct error *err, const char *name)
{
    error_set(err, "the query was refused: it may not call %s()", name);
    return error_hint(err, "Read the project's relations with built-in functions only.");
}

bool guard_bars_function(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(barred_prefixes); i++)
        if (strncasecmp(name, barred_prefixes[i], strlen(barred_prefixes[i])) == 0)
            return !text_equal_nocase(name, "pg_typeof");
    return false;
}

static int refuse_statement(struct error *err)
{
    error_set(err, "the query was refused: only one read-only SELECT may run");
    return error_hint(err, "Send a single SELECT over the project's relations.");
}

static bool is_permitted(const struct guard *guard, const char *database, const char *schema,
                         const char *name)
{
    return map_get(&guard->permit->relations, catalog_key(guard->arena, database, schema, name));
}

static int check_table(const struct guard *guard, const cJSON *node, const struct scope *scope)
{
    const struct permit *permit = guard->permit;
    const char *database = json_text_or(node, "catalog_name", "");
    const char *schema = json_text_or(node, "schema_name", "");
    const char *name = json_text_or(node, "table_name", "");
    for (; scope && !*database && !*schema; scope = scope->outer)
        if (text_equal_nocase(scope->name, name))
            return 0;
    bool nested_schema = json_count(json_get(json_get(node, "qualified_name"), "path")) > 3;
    bool permitted = is_permitted(guard, *database ? database : permit->database,
                                  *schema ? schema : permit->schema, name) ||
                     (!*database && is_permitted(guard, schema, "main", name));
    if (permitted && !nested_schema)
        return 0;
    return guard_refuse_relation(guard->err,
                                 sql_quote_relation(guard->arena, database, schema, name));
}

static int check_kind(const struct guard *guard, const cJSON *node, const struct scope *scope)
{
    const char *type = json_text_or(node, "type", "");
    const char *function = json_text(node, "function_name");
    if (function && guard_bars_function(function))
        return guard_refuse_function(guard->err, function);
    if (text_equal(type, "BASE_TABLE"))
        return check_table(guard, node, scope);
    if (text_equal(type, "TABLE_FUNCTION")) {
        function = json_text_or(json_get(node, "function"), "function_name", "a table function");
        if (!text_among(function, pure_table_functions))
            return guard_refuse_function(guard->err, function);
    }
    if (text_equal(type, "SHOW_REF") && !json_get(node, "query"))
        return refuse_statement(guard->err);
    if (text_ends_with(type, "_NODE") &&
        !TEXT_IS_ANY(type, "SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"))
        return refuse_statement(guard->err);
    return 0;
}

static const struct scope *scope_with(const struct guard *guard, const struct scope *outer,
                                      const char *name)
{
    struct scope *scope = NEW(guard->arena, struct scope);
    *scope = (struct scope){name, outer};
    return scope;
}

/* A CTE hides a table only where it is visible: after itself, and in its own recursive half. */
static int check_node(const struct guard *guard, const cJSON *node, const struct scope *scope)
{
    const cJSON *ctes = json_get(node, "cte_map");
    json_each (cte, json_get(ctes, "map")) {
        if (check_node(guard, cte, scope) < 0)
            return -1;
        scope = scope_with(guard, scope, json_text(cte, "key"));
    }
    if (cJSON_IsObject(node) && check_kind(guard, node, scope) < 0)
        return -1;
    const char *own_name = json_text(node, "cte_name");
    json_each (member, node) {
        if (member == ctes || !member->child)
            continue;
        bool sees_itself = own_name && TEXT_IS_ANY(member->string, "right", "child");
        if (check_node(guard, member, sees_itself ? scope_with(guard, scope, own_name) : scope) < 0)
            return -1;
    }
    return 0;
}

int guard_check(struct error *err, struct arena *arena, const cJSON *tree,
                const struct permit *permit)
{
    const cJSON *statements = json_get(tree, "statements");
    if (json_count(statements) != 1)
        return refuse_statement(err);
    return check_node(&(struct guard){err, arena, permit}, statements, NULL);
}
