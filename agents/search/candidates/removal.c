#include "agents/search/candidates/removal.h"

void patch_remove(struct arena *arena, patches *list, const struct sql *sql, struct span span)
{
    const struct token *tokens = sql->tokens->list.items;
    int first = tokens_at(sql->tokens, span.start), after = tokens_at(sql->tokens, span.end);
    struct span wider = span;
    if (tokens[first].span.start != span.start)
        wider.start = tokens[first - 1].span.start;
    if (tokens[after - 1].span.end != span.end)
        wider.end = tokens[after].span.end;
    patch_replace(arena, list, wider,
                  arena_printf(arena, "%s%s",
                               sql_text(arena, sql, (struct span){wider.start, span.start}),
                               sql_text(arena, sql, (struct span){span.end, wider.end})));
}
