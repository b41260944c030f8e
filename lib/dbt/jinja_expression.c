/* Reads and evaluates one Jinja expression, by recursive descent in Jinja's order of precedence. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/dbt/jinja_value.h"

enum { DEPTH_LIMIT = 64 };

void jinja_break(struct jinja_parser *parser, const char *problem)
{
    if (!parser->broken)
        parser->broken = problem;
    parser->at = "";
}

static const char *skip_space(struct jinja_parser *parser)
{
    return parser->at += strspn(parser->at, " \t\r\n");
}

bool jinja_accept(struct jinja_parser *parser, const char *token)
{
    size_t length = strlen(token);
    if (!text_starts_with(skip_space(parser), token) ||
        (text_is_word_byte(*token) && text_is_word_byte(parser->at[length])))
        return false;
    parser->at += length;
    return true;
}

void jinja_expect(struct jinja_parser *parser, const char *token)
{
    if (!jinja_accept(parser, token))
        jinja_break(parser, arena_printf(parser->arena, "`%s` is missing", token));
}

const char *jinja_name(struct jinja_parser *parser)
{
    const char *start = skip_space(parser);
    while (text_is_word_byte(*parser->at))
        parser->at++;
    const char *name = arena_strndup(parser->arena, start, (size_t)(parser->at - start));
    if (!*name)
        jinja_break(parser, "a name or value is missing");
    return name;
}

static char unescape(char byte)
{
    static const char written[] = "nrt\\'\"", meant[] = "\n\r\t\\'\"";
    const char *found = byte ? strchr(written, byte) : NULL;
    if (!found)
        return 0;
    return meant[found - written];
}

static struct jinja_value parse_string(struct jinja_parser *parser)
{
    struct buf text = buf_new(parser->arena);
    char quote = *parser->at++;
    for (; *parser->at && *parser->at != quote; parser->at++) {
        if (*parser->at == '\\' && unescape(parser->at[1]))
            buf_add_char(&text, unescape(*++parser->at));
        else
            buf_add_char(&text, *parser->at);
    }
    if (*parser->at)
        parser->at++;
    else
        jinja_break(parser, "a quote is not closed");
    return jinja_string(parser->arena, text.text);
}

static const char *parse_keyword(struct jinja_parser *parser)
{
    const char *start = skip_space(parser);
    if (isalpha((unsigned char)*start)) {
        const char *name = jinja_name(parser);
        if (!jinja_accept(parser, "==") && jinja_accept(parser, "="))
            return name;
    }
    parser->at = start;
    return NULL;
}

static void parse_list(struct jinja_parser *parser, jinja_arguments *items, const char *closing)
{
    while (!parser->broken && !jinja_accept(parser, closing)) {
        struct jinja_argument item = {.keyword = parse_keyword(parser)};
        item.value = jinja_expression(parser);
        vec_push(parser->arena, items, item);
        if (!jinja_accept(parser, ",")) {
            jinja_expect(parser, closing);
            return;
        }
    }
}

/* A list, a tuple, or one value in parentheses. */
static struct jinja_value parse_sequence(struct jinja_parser *parser, const char *closing)
{
    jinja_arguments items = {0};
    parse_list(parser, &items, closing);
    if (*closing == ')' && items.count == 1)
        return items.items[0].value;
    cJSON *list = json_array(parser->arena);
    vec_each (item, &items) {
        if (!item.value.json)
            return item.value;
        if (json_first(item.value.json))
            return jinja_fault(parser->arena, "a list inside a list is not supported");
        json_put_copy(list, NULL, item.value.json);
    }
    return (struct jinja_value){.json = list};
}

static struct jinja_value parse_mapping(struct jinja_parser *parser)
{
    struct jinja_value mapping = {.json = json_object(parser->arena)};
    while (!parser->broken && !jinja_accept(parser, "}")) {
        struct jinja_value key = jinja_expression(parser);
        jinja_expect(parser, ":");
        struct jinja_value value = jinja_expression(parser);
        jinja_accept(parser, ",");
        if (!key.json || !value.json)
            mapping = key.json ? value : key;
        else if (json_first(value.json))
            mapping = jinja_fault(parser->arena, "a list inside a mapping is not supported");
        else if (mapping.json)
            json_put_copy((cJSON *)mapping.json, jinja_text(parser->arena, key.json), value.json);
    }
    return mapping;
}

/* `subject` is that of a filter or method, or NULL. */
static struct jinja_value parse_call(struct jinja_parser *parser, const char *name,
                                     const struct jinja_value *subject)
{
    jinja_arguments arguments = {0};
    if (subject)
        vec_push(parser->arena, &arguments, (struct jinja_argument){.value = *subject});
    if (jinja_accept(parser, "("))
        parse_list(parser, &arguments, ")");
    return jinja_call(parser->arena, parser->scope, name, &arguments);
}

static struct jinja_value parse_word(struct jinja_parser *parser)
{
    const char *name = jinja_name(parser);
    if (*skip_space(parser) == '(')
        return parse_call(parser, name, NULL);
    if (TEXT_IS_ANY(name, "true", "false"))
        return jinja_bool(parser->arena, text_equal_nocase(name, "true"));
    if (TEXT_IS_ANY(name, "none"))
        return jinja_json(parser->arena, cJSON_CreateNull());
    const struct jinja_value *known = map_get(&parser->names, name);
    if (known)
        return *known;
    struct jinja_value unknown = jinja_fault(parser->arena, "`%s` is not known here", name);
    unknown.undefined = true;
    return unknown;
}

static struct jinja_value parse_primary(struct jinja_parser *parser)
{
    char first = *skip_space(parser);
    if (first == '\'' || first == '"')
        return parse_string(parser);
    if (isdigit((unsigned char)parser->at[first == '-']))
        return jinja_number(parser->arena, strtod(parser->at, (char **)&parser->at));
    if (jinja_accept(parser, "("))
        return parse_sequence(parser, ")");
    if (jinja_accept(parser, "["))
        return parse_sequence(parser, "]");
    return jinja_accept(parser, "{") ? parse_mapping(parser) : parse_word(parser);
}

static struct jinja_value parse_subscript(struct jinja_parser *parser, struct jinja_value subject)
{
    struct jinja_value none = jinja_json(parser->arena, cJSON_CreateNull());
    struct jinja_value from = *skip_space(parser) == ':' ? none : jinja_expression(parser);
    if (jinja_accept(parser, "]"))
        return jinja_index(parser->arena, subject, from);
    jinja_expect(parser, ":");
    struct jinja_value to = *skip_space(parser) == ']' ? none : jinja_expression(parser);
    jinja_expect(parser, "]");
    return jinja_slice(parser->arena, subject, from, to);
}

static struct jinja_value negate(struct arena *arena, struct jinja_value value)
{
    return value.json || value.undefined ? jinja_bool(arena, !jinja_truth(value)) : value;
}

static struct jinja_value parse_postfix(struct jinja_parser *parser)
{
    struct arena *arena = parser->arena;
    struct jinja_value value = parse_primary(parser);
    for (;;) {
        if (jinja_accept(parser, "[")) {
            value = parse_subscript(parser, value);
        } else if (jinja_accept(parser, "|")) {
            value = parse_call(parser, jinja_name(parser), &value);
        } else if (jinja_accept(parser, ".")) {
            const char *name = jinja_name(parser);
            value = *skip_space(parser) == '('
                        ? parse_call(parser, name, &value)
                        : jinja_index(arena, value, jinja_string(arena, name));
        } else if (jinja_accept(parser, "is")) {
            bool negated = jinja_accept(parser, "not");
            value = jinja_test(arena, jinja_name(parser), value);
            value = negated ? negate(arena, value) : value;
        } else {
            return value;
        }
    }
}

/* Loosest first. "not" is the start of "not in". */
static const char *const signs[][9] = {
    {"==", "!=", "<=", ">=", "<", ">", "in", "not"},
    {"+", "-"},
    {"~"},
    {"*", "//", "/", "%"},
};

static const char *accept_sign(struct jinja_parser *parser, size_t level)
{
    const char *at = skip_space(parser);
    at += *at == '-' || *at == '+';
    if (text_starts_with(at, "%}") || text_starts_with(at, "}}"))
        return NULL;
    for (const char *const *sign = signs[level]; *sign; sign++) {
        if (!jinja_accept(parser, *sign))
            continue;
        if (text_equal(*sign, "not"))
            jinja_expect(parser, "in");
        return *sign;
    }
    return NULL;
}

static struct jinja_value parse_binary(struct jinja_parser *parser, size_t level)
{
    if (level == COUNT_OF(signs))
        return parse_postfix(parser);
    struct jinja_value left = parse_binary(parser, level + 1);
    for (const char *sign; (sign = accept_sign(parser, level));)
        left = jinja_operate(parser->arena, sign, left, parse_binary(parser, level + 1));
    return left;
}

static struct jinja_value parse_not(struct jinja_parser *parser)
{
    size_t count = 0;
    while (jinja_accept(parser, "not"))
        count++;
    struct jinja_value value = parse_binary(parser, 0);
    while (count--)
        value = negate(parser->arena, value);
    return value;
}

static bool failed(struct jinja_value value)
{
    return !value.json && !value.undefined;
}

static struct jinja_value parse_logic(struct jinja_parser *parser, bool is_or)
{
    struct jinja_value left = is_or ? parse_logic(parser, false) : parse_not(parser);
    while (jinja_accept(parser, is_or ? "or" : "and")) {
        struct jinja_value right = is_or ? parse_logic(parser, false) : parse_not(parser);
        if (!failed(left) && jinja_truth(left) != is_or)
            left = right;
    }
    return left;
}

struct jinja_value jinja_expression(struct jinja_parser *parser)
{
    if (parser->depth == DEPTH_LIMIT) {
        jinja_break(parser, "it nests too deeply");
        return (struct jinja_value){.fault = parser->broken};
    }
    parser->depth++;
    struct jinja_value value = parse_logic(parser, true);
    if (jinja_accept(parser, "if")) {
        struct jinja_value condition = parse_logic(parser, true);
        struct jinja_value otherwise = jinja_accept(parser, "else")
                                           ? jinja_expression(parser)
                                           : jinja_string(parser->arena, "");
        if (!jinja_truth(condition))
            value = failed(condition) ? condition : otherwise;
    }
    parser->depth--;
    return value;
}
