/* What a project's manifest lets its gateway read. */
#include <string.h>

#include "lib/dbt/manifest.h"
#include "lib/sql/tokens.h"
#include "orchestrator/gateway/gateway.h"

static bool names_data_file(const char *text)
{
    static const char *const endings[] = {".csv",  ".tsv",  ".parquet", ".json", ".ndjson",
                                          ".xlsx", ".avro", ".arrow",   ".psv"};
    for (size_t i = 0; text && i < COUNT_OF(endings); i++)
        if (strcasestr(text, endings[i]))
            return true;
    return false;
}

/* A source's `external_location` reaches us as its relation_name: a path or a call, in SQL. There
 * every string with a slash is a path. In a model, '/home' is more likely a page of a web site. */
static void admit_files_in(struct gateway *gateway, const char *sql, bool is_location)
{
    if (!sql || !(is_location ? strchr(sql, '\'') != NULL : names_data_file(sql)))
        return;
    struct arena *arena = arena_new();
    const struct tokens *tokens = tokens_read(arena, sql);
    vec_each (token, &tokens->list) {
        size_t length = token.span.end - token.span.start;
        if (token.kind != TOKEN_STRING || length < 4 || sql[token.span.start] != '\'')
            continue;
        const char *text = arena_strndup(arena, sql + token.span.start + 1, length - 2);
        if (names_data_file(text) || (is_location && strchr(text, '/')))
            gateway_allow_files(gateway, text);
    }
    arena_free(arena);
}

static void admit_external_model(struct gateway *gateway, const struct dbt_node *node)
{
    struct arena *arena = arena_new();
    const char *location = json_text(dbt_node_config(arena, node), "location");
    if (location)
        gateway_allow_files(gateway, location);
    arena_free(arena);
}

void gateway_admit(struct gateway *gateway, const struct manifest *manifest)
{
    vec_each (node, &manifest->nodes) {
        if (dbt_node_has_relation(node))
            gateway_allow(gateway, node->database, node->schema, node->alias);
        if (node->kind == DBT_SOURCE)
            admit_files_in(gateway, node->relation_name, true);
        else if (node->kind == DBT_MODEL)
            admit_files_in(gateway, node->compiled_code, false);
        if (dbt_node_is(node, "external"))
            admit_external_model(gateway, node);
    }
}
