/* Refuses text that a warehouse might cut into other tokens than we do. */
#include <ctype.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/stages.h"

static bool has_control(const char *text, struct span span)
{
    for (size_t at = span.start; at < span.end; at++)
        if (iscntrl((unsigned char)text[at]) && text[at] != '\n' && text[at] != '\t' &&
            (text[at] != '\r' || text[at + 1] != '\n'))
            return true;
    return false;
}

static const char *doubt_of_string(const struct tokens *tokens, struct span span)
{
    const char *start = tokens->text + span.start;
    size_t length = span.end - span.start;
    if (*start != '\'' || (span.start && start[-1] == '&') ||
        (span.start && text_is_word_byte(start[-1]) && memchr(start, '\\', length)))
        return "a string that is not in plain single quotes";
    return NULL;
}

static const char *doubt_of_token(const struct tokens *tokens, struct token token)
{
    const char *start = tokens->text + token.span.start, *end = tokens->text + token.span.end;
    switch (token.kind) {
    case TOKEN_STRING:
        return doubt_of_string(tokens, token.span);
    case TOKEN_QUOTED_NAME:
        return token.span.start && start[-1] == '&' ? "a name with Unicode escapes" : NULL;
    case TOKEN_NUMBER:
        return text_is_word_byte(*end) || (*end & 0x80) ? "a number that runs into a word" : NULL;
    case TOKEN_WORD:
        return memchr(start, '$', (size_t)(end - start)) ? "a $ outside quotes" : NULL;
    default:
        return strchr("$\\`", *start) ? "a $, a backslash or a backtick outside quotes" : NULL;
    }
}

static const char *doubt_of_comment(const char *text, struct span span)
{
    if (span.start && strchr("+-*/<>=~!@#%^&|?:", text[span.start - 1]))
        return "a comment that touches an operator";
    if (text[span.start + 1] == '*' &&
        memmem(text + span.start + 1, span.end - span.start - 1, "/*", 2))
        return "a comment within a comment";
    return NULL;
}

static int refuse(struct error *err, const char *text, size_t offset, const char *doubt)
{
    return error_set(err, "the parser refused the SQL: line %d has %s", text_line_of(text, offset),
                     doubt);
}

int strict_check_tokens(struct error *err, const struct tokens *tokens, const char *original)
{
    const char *doubt;
    struct span unquoted = {0};
    for (size_t i = 0; i <= tokens->list.count; i++) {
        const struct token *token = i < tokens->list.count ? &tokens->list.items[i] : NULL;
        if (token && (doubt = doubt_of_token(tokens, *token)))
            return refuse(err, original, token->span.start, doubt);
        unquoted.end = !token                        ? strlen(original)
                       : token->kind == TOKEN_STRING ? token->span.start
                                                     : token->span.end;
        if (has_control(original, unquoted) || text_has_unicode_space(original, unquoted))
            return refuse(err, original, unquoted.end, "a control character or a Unicode space");
        unquoted.start = token ? token->span.end : 0;
    }
    vec_each (comment, &tokens->comments)
        if ((doubt = doubt_of_comment(original, comment)))
            return refuse(err, original, comment.start, doubt);
    return 0;
}
