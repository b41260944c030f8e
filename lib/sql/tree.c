#include "lib/sql/tree.h"

#include <string.h>

#include "lib/sql/ephemeral.h"
#include "lib/sql/stages.h"

static struct sql *read_statement(struct error *err, struct arena *arena, const char *text,
                                  const struct sql_reading *reading)
{
    if (strlen(text) > SQL_SIZE_LIMIT) {
        error_set(err, "its SQL has %zu bytes, and the limit is %zu", strlen(text), SQL_SIZE_LIMIT);
        return NULL;
    }
    struct sql *sql = NEW(arena, struct sql);
    sql->arena = arena;
    sql->syntax = reading->syntax;
    sql->tokens = tokens_read_as(arena, sql->syntax, text);
    if (!reading->is_strict)
        sql->tokens = ephemeral_unwrap(arena, sql->tokens);
    else if (strict_check_tokens(err, sql->tokens, text) < 0)
        return NULL;
    sql->text = sql->tokens->text;
    if (sql->tokens->depth > SQL_DEPTH_LIMIT) {
        error_set(err, "its SQL nests %d brackets, and the limit is %d", sql->tokens->depth,
                  SQL_DEPTH_LIMIT);
        return NULL;
    }
    if (parse_statement(err, sql, reading->is_strict) < 0 || link_statement(err, sql) < 0 ||
        bind_statement(err, sql, reading) < 0)
        return NULL;
    return sql;
}

struct sql *sql_read(struct error *err, struct arena *arena, const char *text,
                     const struct sql_reading *reading)
{
    struct sql *sql = read_statement(err, arena, text, reading);
    if (!sql)
        err->is_refusal = true;
    return sql;
}

const char *sql_text(struct arena *arena, const struct sql *sql, struct span span)
{
    return span_text(arena, sql->text, span);
}
