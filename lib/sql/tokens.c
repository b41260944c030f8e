#include "lib/sql/tokens.h"

#include <ctype.h>
#include <strings.h>

#include "lib/base/buf.h"

int tokens_at(const struct tokens *tokens, size_t offset)
{
    size_t low = 0, high = tokens->list.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tokens->list.items[middle].span.end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return (int)low;
}

static bool spelled(const struct tokens *tokens, int index, const char *text)
{
    if (index < 0 || index >= (int)tokens->list.count)
        return false;
    struct span span = tokens->list.items[index].span;
    size_t length = span.end - span.start;
    return strncasecmp(tokens->text + span.start, text, length) == 0 && !text[length];
}

bool token_is(const struct tokens *tokens, int index, const char *text)
{
    if (!spelled(tokens, index, text))
        return false;
    return tokens->list.items[index].kind != TOKEN_WORD ||
           !(spelled(tokens, index - 1, ".") || spelled(tokens, index - 1, "as"));
}

bool token_among(const struct tokens *tokens, int index, const char *const *texts)
{
    for (; *texts; texts++)
        if (token_is(tokens, index, *texts))
            return true;
    return false;
}

int token_after(const struct tokens *tokens, int index)
{
    bool opens = index >= 0 && index < (int)tokens->list.count &&
                 tokens->list.items[index].kind == TOKEN_OPEN;
    return (opens ? tokens->list.items[index].partner : index) + 1;
}

struct span range_span(const struct tokens *tokens, struct range range)
{
    if (range.first < 0 || range.first >= range.end || range.end > (int)tokens->list.count)
        return (struct span){0};
    return (struct span){tokens->list.items[range.first].span.start,
                         tokens->list.items[range.end - 1].span.end};
}

struct range span_range(const struct tokens *tokens, struct span span)
{
    int first = tokens_at(tokens, span.start), end = tokens_at(tokens, span.end);
    return (struct range){first, end};
}

struct range range_inside(const struct tokens *tokens, int open)
{
    return (struct range){open + 1, token_after(tokens, open) - 1};
}

int range_find(const struct tokens *tokens, struct range range, const char *text)
{
    for (int at = range.first; at < range.end; at = token_after(tokens, at))
        if (token_is(tokens, at, text))
            return at;
    return -1;
}

ranges range_split(struct arena *arena, const struct tokens *tokens, struct range range,
                   const char *separator)
{
    ranges pieces = {0};
    int start = range.first, open_cases = 0, open_betweens = 0;
    for (int at = range.first; at < range.end; at = token_after(tokens, at)) {
        open_cases += token_is(tokens, at, "case") - (open_cases && token_is(tokens, at, "end"));
        if (open_cases)
            continue;
        if (token_is(tokens, at, "between")) {
            open_betweens++;
        } else if (open_betweens && token_is(tokens, at, "and")) {
            open_betweens--;
        } else if (token_is(tokens, at, separator)) {
            if (at > start)
                vec_push(arena, &pieces, (struct range){start, at});
            start = at + 1;
        }
    }
    if (start < range.end)
        vec_push(arena, &pieces, (struct range){start, range.end});
    return pieces;
}

const char *tokens_canonical(struct arena *arena, const struct tokens *tokens, struct span span)
{
    struct buf out = buf_new(arena);
    struct range range = span_range(tokens, span);
    for (int i = range.first; i < range.end; i++) {
        struct token token = tokens->list.items[i];
        buf_separate(&out, " ");
        size_t start = out.length;
        buf_add_bytes(&out, tokens->text + token.span.start, token.span.end - token.span.start);
        for (size_t at = start; token.kind == TOKEN_WORD && at < out.length; at++)
            out.text[at] = (char)tolower((unsigned char)out.text[at]);
    }
    return out.text;
}
