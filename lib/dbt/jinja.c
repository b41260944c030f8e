#include "lib/dbt/jinja.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

enum { DEPTH_LIMIT = 16, DIGITS_LIMIT = 9 };

/* Each function gives NULL for what it does not know, and that ends the reading. */
struct reader {
    struct arena *arena;
    const struct jinja_scope *scope;
    const char *at;
    int depth;
    bool is_whole;     /* the expression is all of the template */
    const char *unset; /* the variable that ended it */
};

static const cJSON *read_expression(struct reader *reader);

static bool accept(struct reader *reader, const char *token)
{
    reader->at += strspn(reader->at, " \t\n");
    size_t length = strlen(token);
    if (!text_starts_with(reader->at, token) ||
        (text_is_word_byte(*token) && text_is_word_byte(reader->at[length])))
        return false;
    reader->at += length;
    return true;
}

static const cJSON *string(struct reader *reader, const char *text)
{
    return text ? json_own(reader->arena, cJSON_CreateString(text)) : NULL;
}

/* Python's str() of a string or a whole number. */
static const char *text_of(struct reader *reader, const cJSON *value)
{
    if (!cJSON_IsNumber(value))
        return cJSON_GetStringValue(value);
    const char *printed = json_print(reader->arena, value);
    bool is_spelt_so = !value->valuestring || text_equal(value->valuestring, printed);
    return is_spelt_so && !printed[strspn(printed, DIGITS)] ? printed : NULL;
}

static const cJSON *number(struct reader *reader, const char *text)
{
    size_t length = strspn(text, DIGITS);
    if (!length || length > DIGITS_LIMIT || text[length] || (*text == '0' && length > 1))
        return NULL;
    return json_own(reader->arena, cJSON_CreateNumber(strtod(text, NULL)));
}

static const cJSON *read_call(struct reader *reader, bool is_variable)
{
    const char *name = accept(reader, "(") ? cJSON_GetStringValue(read_expression(reader)) : NULL;
    const cJSON *fallback = NULL;
    if (!name || (accept(reader, ",") && !(fallback = read_expression(reader))) ||
        !accept(reader, ")"))
        return NULL;
    if (!is_variable) {
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(reader->scope->vars, name);
        const char *text = cJSON_GetStringValue(value);
        return text && strchr(text, '{') ? NULL : value ? value : fallback;
    }
    const char *value = getenv(name);
    if (!value && reader->scope->dotenv)
        value = map_get(reader->scope->dotenv, name);
    /* dbt lets filters see only a placeholder for a secret. */
    if (text_starts_with(name, "DBT_ENV_SECRET") &&
        (reader->depth > 1 || !text_starts_with(reader->at + strspn(reader->at, " "), "}}")))
        return NULL;
    if (!value && !fallback)
        reader->unset = name;
    return value ? string(reader, value) : fallback;
}

static const cJSON *read_primary(struct reader *reader)
{
    if (accept(reader, "env_var"))
        return read_call(reader, true);
    if (accept(reader, "var"))
        return read_call(reader, false);
    const char *start = reader->at;
    if (*start != '\'' && *start != '"') {
        reader->at += strspn(start, DIGITS);
        return number(reader, arena_strndup(reader->arena, start, (size_t)(reader->at - start)));
    }
    size_t length = strcspn(start + 1, (const char[]){*start, '\\', '\0'});
    if (start[1 + length] != *start)
        return NULL;
    reader->at += length + 2;
    return string(reader, arena_strndup(reader->arena, start + 1, length));
}

static bool is_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

static const cJSON *read_filter(struct reader *reader, const char *text)
{
    if (accept(reader, "as_text") || accept(reader, "string"))
        return string(reader, text);
    if (accept(reader, "int"))
        return number(reader, text);
    if (accept(reader, "lower"))
        return is_ascii(text) ? string(reader, text_lower(reader->arena, text)) : NULL;
    if (accept(reader, "upper"))
        return is_ascii(text) ? string(reader, text_upper(reader->arena, text)) : NULL;
    /* These two convert only what is the whole output. */
    const cJSON *value = NULL;
    if (accept(reader, "as_number"))
        value = number(reader, text);
    else if (accept(reader, "as_bool") && (text_equal(text, "True") || text_equal(text, "False")))
        value = json_own(reader->arena, cJSON_CreateBool(*text == 'T'));
    bool is_last = text_equal(reader->at + strspn(reader->at, " "), "}}");
    return reader->is_whole && is_last ? value : NULL;
}

static const cJSON *read_filtered(struct reader *reader)
{
    const cJSON *value = read_primary(reader);
    while (value && accept(reader, "|"))
        value = text_of(reader, value) ? read_filter(reader, text_of(reader, value)) : NULL;
    return value;
}

static const cJSON *read_joined(struct reader *reader)
{
    const cJSON *value = read_filtered(reader);
    if (!value || !accept(reader, "~"))
        return value;
    struct buf joined = buf_new(reader->arena);
    const char *text = text_of(reader, value);
    do {
        buf_add(&joined, text ? text : "");
    } while (text && (text = text_of(reader, read_filtered(reader))) && accept(reader, "~"));
    return string(reader, text ? arena_printf(reader->arena, "%s%s", joined.text, text) : NULL);
}

static const cJSON *read_choice(struct reader *reader, const cJSON *then)
{
    const char *left = cJSON_GetStringValue(read_joined(reader));
    bool wants_equal = accept(reader, "==");
    if (!left || (!wants_equal && !accept(reader, "!=")))
        return NULL;
    const char *right = cJSON_GetStringValue(read_joined(reader));
    const cJSON *otherwise = right && accept(reader, "else") ? read_expression(reader) : NULL;
    return otherwise && text_equal(left, right) == wants_equal ? then : otherwise;
}

static const cJSON *read_expression(struct reader *reader)
{
    const cJSON *value = ++reader->depth < DEPTH_LIMIT ? read_joined(reader) : NULL;
    if (value && accept(reader, "if")) {
        reader->is_whole = false;
        value = read_choice(reader, value);
    }
    reader->depth--;
    return value;
}

static const cJSON *read_template(struct reader *reader)
{
    const char *template = reader->at;
    if (strstr(template, "{%") || strstr(template, "{#") || strchr(template, '\r'))
        return NULL;
    struct buf text = buf_new(reader->arena);
    for (const char *tag; (tag = strstr(reader->at, "{{"));) {
        buf_add_bytes(&text, reader->at, (size_t)(tag - reader->at));
        reader->is_whole = tag == template;
        reader->at = tag + 2;
        const cJSON *value = read_expression(reader);
        if (!value || !accept(reader, "}}"))
            return NULL;
        if (tag == template && !*reader->at) /* Jinja folds a constant, and may change its type */
            return cJSON_IsString(value) || strstr(template, "var(") ? value : NULL;
        if (!text_of(reader, value))
            return NULL;
        buf_add(&text, text_of(reader, value));
    }
    buf_add(&text, reader->at);
    return string(reader, text.text);
}

void jinja_explain_unset(struct error *err, const char *variable)
{
    error_format(err, "environment variable %s is not set", variable);
    error_format_hint(err, "Export %s, as you do for dbt.", variable);
}

const cJSON *jinja_render(struct error *err, struct arena *arena, const struct jinja_scope *scope,
                          const char *template)
{
    /* Jinja drops one last newline, such as a YAML block leaves. */
    size_t length = strlen(template) - text_ends_with(template, "\n");
    struct reader reader = {
        .arena = arena, .scope = scope, .at = arena_strndup(arena, template, length)};
    const cJSON *value = read_template(&reader);
    if (value)
        return value;
    if (reader.unset && !text_mentions(template, "if")) /* or its branch may not be taken */
        jinja_explain_unset(err, reader.unset);
    else if (!strchr(template, '}'))
        error_format(err, "a Jinja tag is not closed");
    else if (scope->by_dbt)
        return scope->by_dbt->render(err, arena, scope->by_dbt->context, scope, template);
    else
        error_format(err, "only dbt can render its Jinja");
    return NULL;
}
