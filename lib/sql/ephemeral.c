#include "lib/sql/ephemeral.h"

#include <string.h>

#include "lib/base/text.h"

#define CTE_PREFIX "__dbt__cte__"
#define WRAPPER_START "--EPHEMERAL-SELECT-WRAPPER-START"
#define WRAPPER_END "--EPHEMERAL-SELECT-WRAPPER-END"

const char *ephemeral_model_of(const char *cte_name)
{
    return text_starts_with(cte_name, CTE_PREFIX) ? cte_name + strlen(CTE_PREFIX) : NULL;
}

/* Where that comment starts, if it is among those just before the token; else 0. */
static size_t marker_before(const struct tokens *tokens, int index, const char *marker)
{
    size_t start = 0;
    vec_each (comment, &tokens->comments)
        if (tokens_at(tokens, comment.start) == index &&
            text_starts_with(tokens->text + comment.start, marker))
            start = comment.start;
    return start;
}

const struct tokens *ephemeral_unwrap(struct arena *arena, const struct tokens *tokens)
{
    const struct token *list = tokens->list.items;
    int close = (int)tokens->list.count - 1;
    if (!token_is(tokens, 0, "with") || !token_is(tokens, close, ")"))
        return tokens;
    int open = list[close].partner, first = open + 1, select = open - 3;
    size_t start = marker_before(tokens, select, WRAPPER_START);
    size_t end = marker_before(tokens, close, WRAPPER_END);
    if (!start || !end)
        return tokens;
    /* The injected CTEs move to where dbt 1 has them: after the model's own WITH [RECURSIVE]. */
    bool has_with = token_is(tokens, first, "with");
    int last_keyword = first + token_is(tokens, first + 1, "recursive");
    size_t split = has_with ? list[last_keyword].span.end : list[first].span.start;
    const char *text = tokens->text;
    struct span ctes = {list[has_with].span.start, start};
    return tokens_read_as(
        arena, tokens->syntax,
        arena_printf(arena, "%s %s%s%s",
                     span_text(arena, text, (struct span){list[open].span.end, split}),
                     span_text(arena, text, ctes), has_with ? "," : "",
                     span_text(arena, text, (struct span){split, end})));
}

static bool names_ephemeral(const struct tokens *tokens, struct token name)
{
    return ephemeral_model_of(tokens->text + name.span.start + (name.kind == TOKEN_QUOTED_NAME));
}

/* dbt puts the CTEs of ephemeral models first, after the model's own WITH if it has one. */
struct span ephemeral_injected_span(const struct tokens *tokens)
{
    int first = 1 + token_is(tokens, 1, "recursive"), end = first;
    if (!token_is(tokens, 0, "with"))
        return (struct span){0};
    while (token_is(tokens, end + 1, "as") && token_is(tokens, end + 2, "(") &&
           names_ephemeral(tokens, tokens->list.items[end])) {
        end = token_after(tokens, end + 2);
        if (!token_is(tokens, end, ","))
            return range_span(tokens, (struct range){0, end});
        end++;
    }
    return end == first ? (struct span){0} : range_span(tokens, (struct range){first, end});
}
