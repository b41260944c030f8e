/* Where an engine's tokeniser and ours could part ways, and so hide code in what we take for a
 * string or a comment. Unlike strict.c, it admits every spelling that authors ordinarily use. */
#include <ctype.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/read_only_rules.h"

static bool holds(const char *text, struct span span, const char *part)
{
    return memmem(text + span.start, span.end - span.start, part, strlen(part)) != NULL;
}

static bool has_control(const char *text, struct span span)
{
    for (size_t at = span.start; at < span.end; at++)
        if (iscntrl((unsigned char)text[at]) && !isspace((unsigned char)text[at]))
            return true;
    return false;
}

/* Some engines take the first five for a space. In upper case the last two are I and S. */
static bool has_disguise(const char *text, struct span span)
{
    static const char *const characters[] = {"\xC2\x85", "\u1680", "\u180E", "\u2028",
                                             "\u2029",   "\u0131", "\u017F"};
    for (size_t i = 0; i < COUNT_OF(characters); i++)
        if (holds(text, span, characters[i]))
            return true;
    return false;
}

static bool escapes_quote(const char *text, struct span span)
{
    for (size_t at = span.start; at + 1 < span.end; at++)
        if (text[at] == '\\' && text[++at] == '\'')
            return true;
    return false;
}

static const char *doubt_of_string(const struct tokens *tokens, struct span span)
{
    const struct sql_syntax *syntax = tokens->syntax;
    const char *text = tokens->text, *start = text + span.start;
    bool is_plain = *start == '\'' || *start == '"';
    if (!is_plain && span.start && (text_is_word_byte(start[-1]) || start[-1] == '.'))
        return "a string whose prefix runs into a number";
    if (*start == '$')
        return start[1] == '$' || syntax == &redshift_syntax ? NULL : "a string in tagged dollars";
    /* In Spark's raw strings two quotes are two strings, and the second is not raw. */
    if (syntax == &spark_syntax && tolower((unsigned char)*start) == 'r' &&
        memchr(start + 2, start[1], span.end - span.start - 2) != text + span.end - 1)
        return "a raw string with a doubled quote";
    if (syntax == &redshift_syntax && escapes_quote(text, span))
        return "a backslash before a quote, whose meaning depends on a setting";
    return NULL;
}

static const char *doubt_of_word(const struct tokens *tokens, struct span span)
{
    bool takes_dollars = tokens->syntax->dollar_quotes;
    if (holds(tokens->text, span, takes_dollars ? "$$" : "$"))
        return "a $ outside quotes";
    return has_disguise(tokens->text, span)
               ? "a word with a character that engines read differently"
               : NULL;
}

static const char *doubt_of_symbol(const struct tokens *tokens, const char *at)
{
    if (text_starts_with(at, "//"))
        return "// outside quotes";
    if (*at == '\\' || *at == '`' || (*at == '$' && !tokens->syntax->dollar_quotes))
        return "a $, a backslash or a backtick outside quotes";
    return iscntrl((unsigned char)*at) ? "a control character" : NULL;
}

static const char *doubt_of_token(const struct tokens *tokens, struct token token)
{
    const char *text = tokens->text, *end = text + token.span.end;
    switch (token.kind) {
    case TOKEN_STRING:
        return doubt_of_string(tokens, token.span);
    case TOKEN_QUOTED_NAME:
        if (tokens->syntax == &bigquery_syntax && holds(text, token.span, "\\"))
            return "a backslash in a quoted name";
        return token.span.start > 1 && text[token.span.start - 1] == '&' &&
                       tolower((unsigned char)text[token.span.start - 2]) == 'u'
                   ? "a name with Unicode escapes"
                   : NULL;
    case TOKEN_NUMBER: /* but for BigQuery's my-1st-project.dataset */
        return (text_is_word_byte(*end) && !tokens->syntax->dotted_quotes) || (*end & 0x80)
                   ? "a number that runs into a word"
                   : NULL;
    case TOKEN_WORD:
        return doubt_of_word(tokens, token.span);
    default:
        return doubt_of_symbol(tokens, text + token.span.start);
    }
}

/* Spark reads a hint as code. Names and numbers in one level of brackets can call nothing. */
static bool is_plain_hint(const char *text, struct span inside)
{
    int depth = 0;
    bool is_quoted = false;
    for (size_t at = inside.start; at < inside.end; at++) {
        depth += (text[at] == '(') - (text[at] == ')');
        is_quoted ^= text[at] == '`';
        bool is_plain = text_is_word_byte(text[at]) || strchr("(),.` \t\r\n", text[at]);
        if (!is_plain || depth < 0 || depth > 1 || (is_quoted && strchr("()", text[at])))
            return false;
    }
    return !is_quoted;
}

static const char *doubt_of_comment(const struct tokens *tokens, struct span span)
{
    const char *text = tokens->text, *start = text + span.start, *end = text + span.end;
    if (has_control(text, span))
        return "a control character";
    if (!text_starts_with(start, "/*")) {
        if (*end == '\r' && end[1] != '\n')
            return "a comment that ends in a lone carriage return";
        if (holds(text, span, "\u2028") || holds(text, span, "\u2029"))
            return "a Unicode line break in a comment";
        return tokens->syntax == &spark_syntax && end[-1] == '\\' && *end == '\n'
                   ? "a comment that a backslash continues"
                   : NULL;
    }
    if (tokens->syntax->nested_comments &&
        holds(text, (struct span){span.start + 1, span.end}, "/*"))
        return "a comment within a comment";
    if (tokens->syntax != &spark_syntax)
        return NULL;
    /* To Spark, a star and a slash are the end of a hint, wherever they stand. */
    if (span.start && start[-1] == '*')
        return "a comment that touches a star";
    return start[2] == '+' && !is_plain_hint(text, (struct span){span.start + 3, span.end - 2})
               ? "a hint that holds more than names and numbers"
               : NULL;
}

const char *object_to_tokens(const struct tokens *tokens)
{
    if (tokens->ends_open)
        return "a quote or a comment that never ends";
    /* Spark puts settings and the server's environment there first, in strings and comments too. */
    if (tokens->syntax == &spark_syntax && strstr(tokens->text, "${"))
        return "${, which Spark replaces";
    const char *doubt;
    vec_each (token, &tokens->list)
        if ((doubt = doubt_of_token(tokens, token)))
            return doubt;
    vec_each (comment, &tokens->comments)
        if ((doubt = doubt_of_comment(tokens, comment)))
            return doubt;
    return NULL;
}
