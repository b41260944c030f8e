#include "lib/warehouse/postgres_spelling.h"

#include <ctype.h>

#include "lib/sql/tokens.h"

static void overwrite(char *text, struct span span, const char *with)
{
    for (size_t at = span.start; at < span.end; at++)
        text[at] = (char)(*with ? *with++ : ' ');
}

/* The tree does not say whether a name was quoted, so it must hold the name as the server sees it.
 */
static void fold(char *text, struct span span)
{
    for (size_t at = span.start; at < span.end; at++)
        text[at] = (char)tolower((unsigned char)text[at]);
}

/* `jsonb_to_recordset(j) as t (id int, name text)` */
static void drop_column_types(struct arena *arena, char *text, const struct tokens *tokens,
                              int open)
{
    ranges columns = range_split(arena, tokens, range_inside(tokens, open), ",");
    vec_each (column, &columns)
        if (column.end > column.first + 1)
            overwrite(text, range_span(tokens, (struct range){column.first + 1, column.end}), "");
}

static void respell(struct arena *arena, char *text, const struct tokens *tokens, int index)
{
    struct token token = tokens->list.items[index];
    if (token.kind == TOKEN_WORD)
        fold(text, token.span);
    /* Parts of operators such as #>> and ?|. To the tree they need only be some operator. */
    if (token_is(tokens, index, "#"))
        overwrite(text, token.span, "&");
    if (token_is(tokens, index, "?"))
        overwrite(text, token.span, "~");
    if (token_is(tokens, index, "overlaps") && token_is(tokens, index - 1, ")"))
        overwrite(text, token.span, "&&");

    bool quantifies_pattern = TOKEN_IS_ANY(tokens, index, "any", "all", "some") &&
                              TOKEN_IS_ANY(tokens, index - 1, "like", "ilike", "~");
    bool excludes_children =
        token_is(tokens, index, "only") && TOKEN_IS_ANY(tokens, index - 1, "from", "join");
    if (quantifies_pattern || excludes_children || token_is(tokens, index, "variadic"))
        overwrite(text, token.span, "");

    if (!token_is(tokens, index, "("))
        return;
    if (TOKEN_IS_ANY(tokens, index - 1, "timestamp", "timestamptz", "time", "timetz") &&
        token.partner == index + 2 && tokens->list.items[index + 1].kind == TOKEN_NUMBER)
        overwrite(text, range_span(tokens, (struct range){index, index + 3}), "");
    else if (token_is(tokens, index - 3, ")") && token_is(tokens, index - 2, "as") &&
             !token_is(tokens, index - 1, "(") &&
             !TOKEN_IS_ANY(tokens, index + 1, "select", "with", "values", "table", "("))
        drop_column_types(arena, text, tokens, index);
}

const char *postgres_for_parser(struct arena *arena, const char *sql)
{
    const struct tokens *tokens = tokens_read(arena, sql);
    char *text = arena_strdup(arena, sql);
    for (int index = 0; index < (int)tokens->list.count; index++)
        respell(arena, text, tokens, index);
    return text;
}
