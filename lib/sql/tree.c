#include "lib/sql/tree.h"

#include <string.h>

#include "lib/sql/convert.h"
#include "lib/sql/ephemeral.h"
#include "lib/sql/stages.h"

/* Before it parses, DuckDB shortens Unicode spaces, and takes a quote in a block comment for the
 * start of a string. Either would shift the locations that it reports. */
static const char *without_comments(struct arena *arena, const struct tokens *tokens)
{
    char *text = arena_strdup(arena, tokens->text);
    vec_each (comment, &tokens->comments)
        for (size_t at = comment.start; at < comment.end; at++)
            text[at] = text[at] == '\n' ? '\n' : ' ';
    return text;
}

struct sql *sql_read(struct error *err, struct arena *arena, struct db *db, const char *text,
                     const struct sql_resolver *resolver)
{
    if (strlen(text) > SQL_SIZE_LIMIT) {
        error_set(err, "its SQL has %zu bytes, and the limit is %zu", strlen(text), SQL_SIZE_LIMIT);
        return NULL;
    }
    struct sql *sql = NEW(arena, struct sql);
    sql->arena = arena;
    sql->tokens = ephemeral_unwrap(arena, tokens_read(arena, text));
    sql->text = sql->tokens->text;
    if (sql->tokens->depth > SQL_DEPTH_LIMIT) {
        error_set(err, "its SQL nests %d brackets, and the limit is %d", sql->tokens->depth,
                  SQL_DEPTH_LIMIT);
        return NULL;
    }
    struct arena *scratch = arena_new();
    const cJSON *parsed = db_parse(err, scratch, db, without_comments(scratch, sql->tokens));
    sql->root = parsed ? convert_statement(err, sql, parsed) : NULL;
    arena_free(scratch);
    if (!sql->root)
        return NULL;
    struct range all = {0, (int)sql->tokens->list.count};
    while (token_is(sql->tokens, all.end - 1, ";"))
        all.end--;
    if (!locate_query(sql->root, all)) {
        error_set(err, "its SQL parses, but uses a form whose clauses we cannot tell apart");
        return NULL;
    }
    bind_statement(sql, db, resolver);
    return sql;
}

static const struct relation *find_in_catalog(void *catalog, const strings *path)
{
    const char *const *parts = path->items;
    if (path->count == 3)
        return catalog_find(catalog, parts[0], parts[1], parts[2]);
    if (path->count == 1)
        return catalog_find(catalog, NULL, NULL, parts[0]);
    const struct relation *relation = catalog_find(catalog, NULL, parts[0], parts[1]);
    return relation ? relation : catalog_find(catalog, parts[0], NULL, parts[1]);
}

struct sql_resolver sql_catalog_resolver(const struct catalog *catalog)
{
    return (struct sql_resolver){find_in_catalog, (void *)catalog, .can_describe = true};
}

const char *sql_text(struct arena *arena, const struct sql *sql, struct span span)
{
    return span_text(arena, sql->text, span);
}
