#include "lib/template/template.h"

#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

const char *template_after_string(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* Where the tag's closing delimiter starts. A string or a dictionary may hold one. */
static const char *tag_close(const char *tag)
{
    const char *at = tag + 2;
    if (tag[1] == '#')
        return strstr(at, "#}") ? strstr(at, "#}") : at + strlen(at);
    for (int braces = 0; *at;) {
        if (!braces && at[0] == (tag[1] == '{' ? '}' : '%') && at[1] == '}')
            break;
        braces += (*at == '{') - (braces && *at == '}');
        at = *at == '\'' || *at == '"' ? template_after_string(at) : at + 1;
    }
    return at;
}

static size_t next_tag(const char *source, size_t at)
{
    while (source[at] && !(source[at] == '{' && source[at + 1] && strchr("{%#", source[at + 1])))
        at++;
    return at;
}

static struct piece read_tag(struct arena *arena, const char *source, size_t at)
{
    const char *tag = source + at, *close = tag_close(tag), *first = tag + 2, *end = close;
    first += first < end && (*first == '-' || *first == '+');
    end -= first < end && (end[-1] == '-' || end[-1] == '+');
    const char *code = text_trim(arena, arena_strndup(arena, first, (size_t)(end - first)));
    size_t name_length =
        strspn(code, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.");
    return (struct piece){
        .kind = tag[1] == '{'   ? PIECE_VALUE
                : tag[1] == '%' ? PIECE_STATEMENT
                                : PIECE_SILENT,
        .span = {at, (size_t)(close - source) + (*close ? 2 : 0)},
        .code = code,
        .name = arena_strndup(arena, code, name_length),
    };
}

static bool opens_opaque_block(const struct piece *piece)
{
    if (piece->kind != PIECE_STATEMENT)
        return false;
    if (text_equal(piece->name, "set"))
        return piece->code[strcspn(piece->code, "=|")] != '=';
    return TEXT_IS_ANY(piece->name, "macro", "call", "filter", "raw");
}

/* The tag that ends the block; an empty one at the end of the source if there is none. */
static struct piece block_end(struct arena *arena, const char *source, const struct piece *opening)
{
    const char *end_name = arena_printf(arena, "end%s", opening->name);
    bool is_raw = text_equal(opening->name, "raw");
    size_t at = opening->span.end;
    for (int depth = 1; source[at = next_tag(source, at)];) {
        size_t padding = strspn(source + at + 2, "-+ \t\r\n");
        if (is_raw && !text_starts_with(source + at + 2 + padding, end_name)) {
            at++;
            continue;
        }
        struct piece tag = read_tag(arena, source, at);
        depth += opens_opaque_block(&tag) && text_equal(tag.name, opening->name);
        if (tag.kind == PIECE_STATEMENT && text_equal(tag.name, end_name) && !--depth)
            return tag;
        at = tag.span.end;
    }
    return (struct piece){.span = {at, at}};
}

pieces template_read(struct arena *arena, const char *source)
{
    pieces list = {0};
    for (size_t at = 0; source[at];) {
        struct piece piece = {PIECE_TEXT, {at, next_tag(source, at)}, "", ""};
        if (!span_known(piece.span))
            piece = read_tag(arena, source, at);
        at = piece.span.end;
        if (opens_opaque_block(&piece)) {
            struct span end = block_end(arena, source, &piece).span;
            if (text_equal(piece.name, "raw")) {
                piece = (struct piece){PIECE_TEXT, {at, end.start}, "", "raw"};
            } else {
                piece.kind = TEXT_IS_ANY(piece.name, "set", "macro") ? PIECE_SILENT : PIECE_VALUE;
                piece.span.end = end.end;
            }
            at = end.end;
        }
        vec_push(arena, &list, piece);
    }
    return list;
}

strings template_codes(struct arena *arena, const char *source)
{
    strings codes = {0};
    for (size_t at = 0; source[at = next_tag(source, at)];) {
        struct piece tag = read_tag(arena, source, at);
        bool is_raw = tag.kind == PIECE_STATEMENT && text_equal(tag.code, "raw");
        at = is_raw ? block_end(arena, source, &tag).span.end : tag.span.end;
        if (tag.kind != PIECE_SILENT)
            vec_push(arena, &codes, tag.code);
    }
    return codes;
}

bool piece_is_call(struct arena *arena, const struct piece *piece, const char *function)
{
    if (piece->kind != PIECE_VALUE || !text_equal(piece->name, function))
        return false;
    const char *at = text_trim(arena, piece->code + strlen(function));
    if (*at != '(')
        return false;
    int depth = 0;
    do {
        depth += (*at == '(') - (*at == ')');
        at = *at == '\'' || *at == '"' ? template_after_string(at) : at + 1;
    } while (*at && depth);
    return !*at && !depth;
}

bool piece_literal_arguments(strings *arguments, struct arena *arena, const struct piece *piece)
{
    const struct tokens *tokens = tokens_read(arena, piece->code);
    ranges parts = range_split(arena, tokens, range_inside(tokens, 1), ",");
    *arguments = (strings){0};
    vec_each (part, &parts) {
        int value = part.end - 1;
        enum token_kind kind = tokens->list.items[value].kind;
        bool has_keyword = value == part.first + 2 && token_is(tokens, part.first + 1, "=");
        if ((value != part.first && !has_keyword) ||
            (kind != TOKEN_STRING && kind != TOKEN_QUOTED_NAME && kind != TOKEN_NUMBER))
            return false;
        const char *text = token_name(arena, tokens, value);
        vec_push(arena, arguments,
                 has_keyword
                     ? arena_printf(arena, "%s=%s", token_name(arena, tokens, part.first), text)
                     : text);
    }
    return true;
}

const char *template_render(struct arena *arena, const char *source,
                            const char *(*value_of)(void *context, const struct piece *piece),
                            void *context)
{
    struct buf out = buf_new(arena);
    pieces list = template_read(arena, source);
    vec_each (piece, &list) {
        const char *value = piece.kind == PIECE_VALUE ? value_of(context, &piece) : "";
        if (!value || piece.kind == PIECE_STATEMENT)
            return NULL;
        buf_add(&out, value);
        if (piece.kind == PIECE_TEXT)
            buf_add_bytes(&out, source + piece.span.start, piece.span.end - piece.span.start);
    }
    return out.text;
}
