#include "lib/sql/tokens.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

static size_t unicode_space_length(const char *text)
{
    const unsigned char *at = (const unsigned char *)text;
    if (at[0] == 0xC2 && at[1] == 0xA0)
        return 2;
    if (at[0] == 0xE2 && at[1] == 0x80 && ((at[2] >= 0x80 && at[2] <= 0x8F) || at[2] == 0xAF))
        return 3;
    bool other = text_starts_with(text, "\xE2\x81\x9F") || text_starts_with(text, "\xE2\x81\xA0") ||
                 text_starts_with(text, "\xE3\x80\x80") || text_starts_with(text, "\xEF\xBB\xBF");
    return other ? 3 : 0;
}

static bool is_word_byte(const char *at)
{
    unsigned char c = (unsigned char)*at;
    return isalnum(c) || c == '_' || (c >= 0x80 && !unicode_space_length(at));
}

static size_t comment_length(const char *at)
{
    if (at[0] == '-' && at[1] == '-')
        return strcspn(at, "\r\n");
    if (at[0] != '/' || at[1] != '*')
        return 0;
    size_t length = 2;
    for (int depth = 1; depth && at[length];) {
        bool opens = at[length] == '/' && at[length + 1] == '*';
        bool closes = at[length] == '*' && at[length + 1] == '/';
        depth += opens - closes;
        length += opens || closes ? 2 : 1;
    }
    return length;
}

static size_t quoted_length(const char *at, bool backslash_escapes)
{
    size_t length = 1;
    while (at[length]) {
        bool escaped = at[length] == at[0]
                           ? at[length + 1] == at[0]
                           : backslash_escapes && at[length] == '\\' && at[length + 1];
        if (!escaped && at[length] == at[0])
            return length + 1;
        length += escaped ? 2 : 1;
    }
    return length;
}

static size_t dollar_quoted_length(const char *at)
{
    size_t tag = 1;
    while (is_word_byte(at + tag))
        tag++;
    if (at[tag++] != '$')
        return 0;
    for (const char *end = at + tag; (end = strchr(end, '$')); end++)
        if (strncmp(end, at, tag) == 0)
            return (size_t)(end - at) + tag;
    return strlen(at);
}

static size_t number_length(const char *at)
{
    size_t length = strspn(at, "0123456789_.");
    if (at[length] != 'e' && at[length] != 'E')
        return length;
    size_t digits = length + 1 + (at[length + 1] == '-' || at[length + 1] == '+');
    return isdigit((unsigned char)at[digits]) ? digits + strspn(at + digits, "0123456789") : length;
}

static size_t symbol_length(const char *at)
{
    static const char *const long_symbols[] = {
        "->>", "::", ":=", "<=", ">=", "<>", "!=", "==", "=>", "->", "||", "//", "**", "<<", ">>"};
    for (size_t i = 0; i < COUNT_OF(long_symbols); i++)
        if (at[0] == long_symbols[i][0] && text_starts_with(at, long_symbols[i]))
            return strlen(long_symbols[i]);
    return 1;
}

static size_t scan_token(enum token_kind *kind, const char *at)
{
    size_t length = 0;
    *kind = TOKEN_STRING;
    if (*at == '\'')
        return quoted_length(at, false);
    if ((*at == 'e' || *at == 'E') && at[1] == '\'')
        return 1 + quoted_length(at + 1, true);
    if (*at == '$' && (length = dollar_quoted_length(at)))
        return length;
    if (*at == '"') {
        *kind = TOKEN_QUOTED_NAME;
        return quoted_length(at, false);
    }
    if (isdigit((unsigned char)at[*at == '.'])) {
        *kind = TOKEN_NUMBER;
        return number_length(at);
    }
    if (is_word_byte(at)) {
        *kind = TOKEN_WORD;
        while (is_word_byte(at + length) || at[length] == '$')
            length++;
        return length;
    }
    *kind = strchr("([{", *at) ? TOKEN_OPEN : strchr(")]}", *at) ? TOKEN_CLOSE : TOKEN_SYMBOL;
    return symbol_length(at);
}

static void pair_brackets(struct tokens *tokens)
{
    struct token *list = tokens->list.items;
    int open = -1, depth = 0;
    for (int i = 0; i < (int)tokens->list.count; i++) {
        list[i].partner = i;
        if (list[i].kind == TOKEN_CLOSE && open >= 0) {
            list[i].partner = open;
            list[open].partner = i;
            open = list[open].enclosing;
            depth--;
        }
        list[i].enclosing = open;
        if (list[i].kind == TOKEN_OPEN) {
            open = i;
            if (++depth > tokens->depth)
                tokens->depth = depth;
        }
    }
}

struct tokens *tokens_read(struct arena *arena, const char *original)
{
    struct tokens *tokens = NEW(arena, struct tokens);
    char *text = arena_strndup(arena, original, strlen(original));
    tokens->text = text;
    for (size_t at = 0, length; text[at]; at += length) {
        if (isspace((unsigned char)text[at])) {
            length = 1;
        } else if ((text[at] & 0x80) && (length = unicode_space_length(text + at))) {
            memset(text + at, ' ', length);
        } else if ((length = comment_length(text + at))) {
            vec_push(arena, &tokens->comments, (struct span){at, at + length});
        } else {
            struct token token = {0};
            length = scan_token(&token.kind, text + at);
            token.span = (struct span){at, at + length};
            vec_push(arena, &tokens->list, token);
        }
    }
    pair_brackets(tokens);
    return tokens;
}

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

const char *token_name(struct arena *arena, const struct tokens *tokens, int index)
{
    struct token token = tokens->list.items[index];
    size_t quotes = token.kind == TOKEN_QUOTED_NAME || token.kind == TOKEN_STRING;
    struct buf name = buf_new(arena);
    for (size_t at = token.span.start + quotes; at + quotes < token.span.end; at++) {
        buf_add_char(&name, tokens->text[at]);
        at += quotes && tokens->text[at] == tokens->text[token.span.start];
    }
    return name.text;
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
