/* Cuts text into tokens, by a dialect's rules for quotes, comments and numbers. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/tokens.h"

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

static size_t comment_length(struct tokens *tokens, const char *at)
{
    const struct sql_syntax *syntax = tokens->syntax;
    if ((at[0] == '-' && at[1] == '-') ||
        (syntax->line_comment && text_starts_with(at, syntax->line_comment)))
        return strcspn(at, "\r\n");
    if (at[0] != '/' || at[1] != '*')
        return 0;
    size_t length = 2;
    int depth = 1;
    while (depth && at[length]) {
        bool opens = syntax->nested_comments && at[length] == '/' && at[length + 1] == '*';
        bool closes = at[length] == '*' && at[length + 1] == '/';
        depth += opens - closes;
        length += opens || closes ? 2 : 1;
    }
    tokens->ends_open = depth > 0;
    return length;
}

/* How a string or a quoted name is written. */
struct quoting {
    size_t prefix, width; /* in bytes; a width of 0 means that it is neither */
    bool is_name;
    bool doubles;           /* two quotes stand for one */
    bool skips_backslashed; /* a backslash keeps a quote from closing it */
    bool reads_backslashes;
};

static size_t dollar_tag_length(const char *at)
{
    size_t tag = 1;
    while (is_word_byte(at + tag))
        tag++;
    return at[tag] == '$' && !isdigit((unsigned char)at[1]) ? tag + 1 : 0;
}

static struct quoting quoting_at(const struct sql_syntax *syntax, const char *at)
{
    if (*at == '$')
        return (struct quoting){.width = syntax->dollar_quotes ? dollar_tag_length(at) : 0};
    if (*at == syntax->name_quote)
        return (struct quoting){.width = 1,
                                .is_name = true,
                                .doubles = !syntax->escapes_in_names,
                                .skips_backslashed = syntax->escapes_in_names,
                                .reads_backslashes = syntax->escapes_in_names};
    size_t prefix = 0, longest_prefix = syntax->triple_quotes ? 2 : 1;
    bool is_raw = false, escapes = syntax->backslash_escapes;
    for (; prefix < longest_prefix && isalpha((unsigned char)at[prefix]); prefix++) {
        int letter = tolower((unsigned char)at[prefix]);
        if (!strchr(syntax->string_prefixes, letter))
            break;
        is_raw |= letter == 'r';
        escapes |= letter == 'e';
    }
    at += prefix;
    if (*at != '\'' && (*at != '"' || syntax->name_quote == '"'))
        return (struct quoting){0};
    bool is_triple = syntax->triple_quotes && at[1] == *at && at[2] == *at;
    return (struct quoting){.prefix = prefix,
                            .width = is_triple ? 3 : 1,
                            .doubles = !syntax->triple_quotes,
                            .skips_backslashed = escapes && (!is_raw || syntax->triple_quotes),
                            .reads_backslashes = escapes && !is_raw};
}

static void add_escaped(struct buf *value, char c)
{
    static const char letters[] = "ntr\\'\"`", meanings[] = "\n\t\r\\'\"`";
    const char *known = strchr(letters, c);
    if (!known)
        buf_add_char(value, '\\');
    buf_add_bytes(value, known ? meanings + (known - letters) : &c, 1);
}

/* Gives its length, or 0 if it never closes. What it holds goes to `value`, which may be NULL. */
static size_t read_quoted(struct buf *value, struct quoting quoting, const char *start)
{
    const char *quote = start + quoting.prefix;
    for (const char *at = quote + quoting.width; *at;) {
        bool doubled = quoting.doubles && at[0] == *quote && at[1] == *quote;
        bool backslashed = quoting.skips_backslashed && at[0] == '\\' && at[1];
        if (!doubled && *at == *quote && strncmp(at, quote, quoting.width) == 0)
            return (size_t)(at - start) + quoting.width;
        if (value && backslashed && quoting.reads_backslashes)
            add_escaped(value, at[1]);
        else if (value)
            buf_add_bytes(value, at, backslashed ? 2 : 1);
        at += doubled || backslashed ? 2 : 1;
    }
    return 0;
}

const char *token_name(struct arena *arena, const struct tokens *tokens, int index)
{
    struct token token = tokens->list.items[index];
    if (token.kind != TOKEN_QUOTED_NAME && token.kind != TOKEN_STRING)
        return span_text(arena, tokens->text, token.span);
    const char *start = tokens->text + token.span.start;
    struct buf value = buf_new(arena);
    read_quoted(&value, quoting_at(tokens->syntax, start), start);
    return value.text;
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (is_word_byte(at + length) || at[length] == '$')
        length++;
    return length;
}

static size_t number_length(const char *at)
{
    size_t length = strspn(at, "0123456789_");
    if (at[length] == '.')
        length += 1 + strspn(at + length + 1, "0123456789_");
    if (at[length] != 'e' && at[length] != 'E')
        return length;
    size_t digits = length + 1 + (at[length + 1] == '-' || at[length + 1] == '+');
    return isdigit((unsigned char)at[digits]) ? digits + strspn(at + digits, "0123456789_")
                                              : length;
}

static size_t scan_number(enum token_kind *kind, const struct sql_syntax *syntax, const char *at)
{
    *kind = TOKEN_NUMBER;
    if (syntax->hex_numbers && at[0] == '0' && (at[1] == 'x' || at[1] == 'X'))
        return word_length(at);
    size_t length = number_length(at);
    size_t suffix = syntax->typed_numbers ? word_length(at + length) : 0;
    bool is_type = suffix == 1 ? strchr("lsydfLSYDF", at[length]) != NULL
                               : suffix == 2 && strncasecmp(at + length, "bd", 2) == 0;
    if (suffix && !is_type && !memchr(at, '.', length))
        *kind = TOKEN_WORD;
    return length + (is_type || *kind == TOKEN_WORD ? suffix : 0);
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

static size_t scan_token(enum token_kind *kind, struct tokens *tokens, const char *at)
{
    struct quoting quoting = quoting_at(tokens->syntax, at);
    if (quoting.width) {
        *kind = quoting.is_name ? TOKEN_QUOTED_NAME : TOKEN_STRING;
        size_t length = read_quoted(NULL, quoting, at);
        tokens->ends_open = !length;
        return length ? length : strlen(at);
    }
    /* In `t.7d_total` the dot starts no number. */
    bool follows_name = tokens->syntax->typed_numbers && at > tokens->text && is_word_byte(at - 1);
    if (isdigit((unsigned char)at[*at == '.' && !follows_name]))
        return scan_number(kind, tokens->syntax, at);
    if (is_word_byte(at)) {
        *kind = TOKEN_WORD;
        return word_length(at);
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

struct tokens *tokens_read_as(struct arena *arena, const struct sql_syntax *syntax,
                              const char *original)
{
    struct tokens *tokens = NEW(arena, struct tokens);
    char *text = arena_strndup(arena, original, strlen(original));
    tokens->text = text;
    tokens->syntax = syntax;
    for (size_t at = 0, length; text[at]; at += length) {
        if (isspace((unsigned char)text[at])) {
            length = 1;
        } else if ((text[at] & 0x80) && (length = unicode_space_length(text + at))) {
            memset(text + at, ' ', length);
        } else if ((length = comment_length(tokens, text + at))) {
            vec_push(arena, &tokens->comments, (struct span){at, at + length});
        } else {
            struct token token = {0};
            length = scan_token(&token.kind, tokens, text + at);
            token.span = (struct span){at, at + length};
            vec_push(arena, &tokens->list, token);
        }
    }
    pair_brackets(tokens);
    return tokens;
}

struct tokens *tokens_read(struct arena *arena, const char *original)
{
    return tokens_read_as(arena, &duckdb_syntax, original);
}

bool text_has_unicode_space(const char *text, struct span span)
{
    for (size_t at = span.start; at < span.end; at++)
        if (unicode_space_length(text + at))
            return true;
    return false;
}
