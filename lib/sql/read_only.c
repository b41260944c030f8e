#include "lib/sql/read_only.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/read_only_rules.h"
#include "lib/sql/stages.h"

/* Where no table has the name, Spark takes FORMAT.PATH for files to read. */
static bool names_files(struct arena *arena, const strings *path)
{
    static const char formats[] = "avro binaryfile csv delta hudi image jdbc json kafka libsvm orc "
                                  "parquet statestore text xml";
    vec_each (part, path)
        if (strpbrk(part, "/\\:*."))
            return true;
    return path->count == 2 && words_find(formats, text_lower(arena, path->items[0]));
}

static const char *object_to_spark_tree(const struct sql *sql)
{
    vec_each (query, &sql->queries) {
        vec_each (table, &query->tables)
            if (names_files(sql->arena, &table->path))
                return "files in place of a table";
        vec_each (expr, &query->exprs)
            if (expr->kind == EXPR_OTHER && text_equal(expr->name, "opaque"))
                return "syntax that is not known to only read";
    }
    return NULL;
}

static struct tokens *read_tokens(struct error *err, struct arena *arena,
                                  const struct sql_syntax *syntax, const char *text)
{
    if (strlen(text) <= SQL_SIZE_LIMIT)
        return tokens_read_as(arena, syntax, text);
    error_set(err, "SQL of %zu bytes, past the limit of %zu", strlen(text), SQL_SIZE_LIMIT);
    return NULL;
}

static const struct sql *read_select(struct error *err, struct arena *arena,
                                     const struct tokens *tokens)
{
    struct sql *sql = NEW(arena, struct sql);
    *sql = (struct sql){
        .arena = arena, .syntax = tokens->syntax, .text = tokens->text, .tokens = tokens};
    if (tokens->depth > SQL_DEPTH_LIMIT) {
        error_format(err, "it nests more than %d brackets", SQL_DEPTH_LIMIT);
        return NULL;
    }
    if (parse_statement(err, sql, false) < 0 || link_statement(err, sql) < 0 ||
        bind_statement(err, sql, &(struct sql_reading){.syntax = sql->syntax}) < 0)
        return NULL;
    return sql;
}

static const char *object_to_select(const struct sql *sql)
{
    const char *objection = object_to_calls(sql->arena, sql->tokens, sql);
    return objection || sql->syntax != &spark_syntax ? objection : object_to_spark_tree(sql);
}

const struct sql *read_only_query(struct error *err, struct arena *arena,
                                  const struct sql_syntax *syntax, const char *text)
{
    const struct tokens *tokens = read_tokens(err, arena, syntax, text);
    const char *objection = tokens ? object_to_tokens(tokens) : NULL;
    const struct sql *sql = tokens && !objection ? read_select(err, arena, tokens) : NULL;
    if (sql && !(objection = object_to_select(sql)))
        return sql;
    if (objection)
        error_format(err, "it has %s", objection);
    error_format_context(err, "the query was not sent");
    error_format_hint(err, "On %s, only a single SELECT that is known to only read is sent.",
                      syntax->name);
    err->is_refusal = false;
    return NULL;
}

/* Whether a statement that is no query reads the catalog, or touches only its own session. */
static bool is_harmless_command(const struct tokens *tokens)
{
    const struct sql_syntax *syntax = tokens->syntax;
    size_t count = tokens->list.count;
    if (TOKEN_IS_ANY(tokens, 0, "show", "describe", "desc", "use"))
        return true;
    if (TOKEN_IS_ANY(tokens, 0, "begin", "start", "commit", "rollback", "end"))
        return count == 1 || (count == 2 && TOKEN_IS_ANY(tokens, 1, "transaction", "work"));
    /* Spark's settings change how it reads SQL, and which classes it loads. */
    if (TOKEN_IS_ANY(tokens, 0, "set", "unset", "reset"))
        return syntax != &spark_syntax || token_is(tokens, 1, "time");
    if (token_is(tokens, 0, "alter"))
        return syntax == &snowflake_syntax && token_is(tokens, 1, "session");
    return syntax == &bigquery_syntax && token_is(tokens, 0, "declare");
}

static const char *keyword_at(struct arena *arena, const struct tokens *tokens, int index)
{
    if (tokens->list.items[index].kind != TOKEN_WORD)
        return NULL;
    return text_upper(arena, text_shorten(arena, token_name(arena, tokens, index), 20));
}

static const char *kind_of_unread(struct arena *arena, const struct tokens *tokens)
{
    const char *first = keyword_at(arena, tokens, 0);
    if (first && !TEXT_IS_ANY(first, "select", "with", "values", "table", "from"))
        return first;
    for (int i = 1; i < (int)tokens->list.count; i = token_after(tokens, i))
        if (TOKEN_IS_ANY(tokens, i, "insert", "update", "delete", "merge", "call", "into"))
            return keyword_at(arena, tokens, i);
    return "a statement that the parser cannot read";
}

static const char *sql_with(struct arena *arena, const char *objection)
{
    return objection ? arena_printf(arena, "SQL with %s", objection) : NULL;
}

static const char *objection_to_statement(struct arena *arena, const struct tokens *script,
                                          struct range range)
{
    while (range.end - range.first > 1 && (token_is(script, range.first, "explain") ||
                                           (token_is(script, range.first - 1, "explain") &&
                                            TOKEN_IS_ANY(script, range.first, "analyze", "verbose",
                                                         "extended", "formatted", "cost"))))
        range.first++;
    const struct tokens *tokens = tokens_read_as(
        arena, script->syntax, span_text(arena, script->text, range_span(script, range)));
    if (is_harmless_command(tokens))
        return sql_with(arena, object_to_calls(arena, tokens, NULL));
    const struct sql *sql = read_select(&(struct error){0}, arena, tokens);
    return sql ? sql_with(arena, object_to_select(sql)) : kind_of_unread(arena, tokens);
}

int read_only_script(struct error *err, struct arena *arena, const struct sql_syntax *syntax,
                     const char *text)
{
    const struct tokens *tokens = read_tokens(err, arena, syntax, text);
    if (!tokens)
        return -1;
    const char *what = sql_with(arena, object_to_tokens(tokens));
    /* At any depth, so that a bracket or a CASE that never closes cannot join two statements. */
    for (int first = 0, at = 0; !what && at <= (int)tokens->list.count; at++) {
        if (at < (int)tokens->list.count && !token_is(tokens, at, ";") &&
            !(syntax == &snowflake_syntax && token_is(tokens, at, "->>")))
            continue;
        if (at > first)
            what = objection_to_statement(arena, tokens, (struct range){first, at});
        first = at + 1;
    }
    return what ? error_set(err, "%s", what) : 0;
}
