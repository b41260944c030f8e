/* Jinja's functions, filters and methods. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/dbt/jinja_value.h"
#include "lib/dbt/yaml.h"

/* A call whose arguments are all sound. */
struct call {
    struct arena *arena;
    const struct jinja_scope *scope;
    const char *name;
    const cJSON *first, *second, *third; /* the last two may be NULL */
    const char *text, *other;            /* the first two as text */
};

static struct jinja_value call_env_var(const struct call *call)
{
    const char *value = getenv(call->text);
    if (!value && call->scope->dotenv)
        value = map_get(call->scope->dotenv, call->text);
    if (value)
        return jinja_string(call->arena, value);
    if (call->second && !cJSON_IsNull(call->second))
        return (struct jinja_value){.json = call->second};
    struct jinja_value missing =
        jinja_fault(call->arena, "environment variable %s is not set", call->text);
    missing.hint = arena_printf(call->arena, "Export %s, as you do for dbt.", call->text);
    return missing;
}

static struct jinja_value call_var(const struct call *call)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(call->scope->vars, call->text);
    if (value || call->second)
        return (struct jinja_value){.json = value ? value : call->second};
    struct jinja_value missing = jinja_fault(call->arena, "variable \"%s\" is not set", call->text);
    missing.hint = arena_printf(call->arena, "Pass --vars '{%s: ...}'.", call->text);
    return missing;
}

static struct jinja_value call_cast(const struct call *call)
{
    struct jinja_value value = jinja_string(call->arena, call->text);
    if (text_equal(call->name, "as_number"))
        value.cast = CAST_NUMBER;
    else if (text_equal(call->name, "as_bool"))
        value.cast = CAST_BOOL;
    else if (text_equal(call->name, "as_native"))
        value.cast = CAST_NATIVE;
    return value;
}

static struct jinja_value call_number(const struct call *call)
{
    char *end;
    const char *text = text_trim(call->arena, call->text);
    double value = strtod(text, &end);
    if (cJSON_IsBool(call->first))
        value = cJSON_IsTrue(call->first);
    else if (*end || !*text)
        value = cJSON_IsNumber(call->second) ? call->second->valuedouble : 0;
    return jinja_number(call->arena, *call->name == 'i' ? trunc(value) : value);
}

static struct jinja_value call_case(const struct call *call)
{
    return jinja_string(call->arena,
                        (*call->name == 'u' ? text_upper : text_lower)(call->arena, call->text));
}

static struct jinja_value call_strip(const struct call *call)
{
    const char *strip = call->other ? call->other : " \t\r\n", *start = call->text;
    start += *call->name == 'r' ? 0 : strspn(start, strip);
    size_t length = strlen(start);
    while (*call->name != 'l' && length && strchr(strip, start[length - 1]))
        length--;
    return jinja_string(call->arena, arena_strndup(call->arena, start, length));
}

static strings cut(struct arena *arena, const char *text, const char *separator)
{
    strings pieces = {0};
    for (const char *found; *separator && (found = strstr(text, separator));) {
        vec_push(arena, &pieces, arena_strndup(arena, text, (size_t)(found - text)));
        text = found + strlen(separator);
    }
    vec_push(arena, &pieces, text);
    return pieces;
}

static struct jinja_value glue(struct arena *arena, const strings *pieces, const char *separator)
{
    struct buf joined = buf_new(arena);
    for (size_t i = 0; i < pieces->count && joined.length <= JINJA_TEXT_LIMIT; i++)
        buf_printf(&joined, "%s%s", i ? separator : "", pieces->items[i]);
    return jinja_string(arena, joined.text);
}

static struct jinja_value call_replace(const struct call *call)
{
    strings pieces = cut(call->arena, call->text, call->other);
    return glue(call->arena, &pieces, jinja_text(call->arena, call->third));
}

static struct jinja_value call_split(const struct call *call)
{
    strings pieces = call->other ? cut(call->arena, call->text, call->other)
                                 : text_split(call->arena, call->text, " \t\r\n");
    cJSON *list = json_array(call->arena);
    vec_each (piece, &pieces)
        json_put_text(list, NULL, piece);
    return (struct jinja_value){.json = list};
}

/* The filter is list|join(separator), and the method separator.join(list). */
static struct jinja_value call_join(const struct call *call)
{
    bool method = cJSON_IsArray(call->second);
    const char *separator = method ? call->text : call->other;
    strings pieces = {0};
    json_each (item, method ? call->second : call->first)
        vec_push(call->arena, &pieces, jinja_text(call->arena, item));
    return glue(call->arena, &pieces, separator ? separator : "");
}

static struct jinja_value call_affix(const struct call *call)
{
    return jinja_bool(call->arena, *call->name == 's' ? text_starts_with(call->text, call->other)
                                                      : text_ends_with(call->text, call->other));
}

static struct jinja_value call_end(const struct call *call)
{
    return jinja_index(call->arena, (struct jinja_value){.json = call->first},
                       jinja_number(call->arena, *call->name == 'f' ? 0 : -1));
}

static struct jinja_value call_length(const struct call *call)
{
    return jinja_number(call->arena, jinja_length(call->first));
}

static struct jinja_value call_parse(const struct call *call)
{
    struct error ignored;
    const cJSON *parsed = yaml_parse(&ignored, call->arena, "", call->text, strlen(call->text));
    if (parsed || call->second)
        return (struct jinja_value){.json = parsed ? parsed : call->second};
    return jinja_json(call->arena, cJSON_CreateNull());
}

static struct jinja_value call_get(const struct call *call)
{
    const cJSON *member = json_get(call->first, call->other);
    if (member || call->third)
        return (struct jinja_value){.json = member ? member : call->third};
    return jinja_json(call->arena, cJSON_CreateNull());
}

static const struct {
    const char *names;
    size_t least, most;
    struct jinja_value (*run)(const struct call *);
} functions[] = {
    {"env_var", 1, 2, call_env_var},
    {"var", 1, 2, call_var},
    {"as_text as_number as_bool as_native string", 1, 1, call_cast},
    {"int float", 1, 2, call_number},
    {"lower upper", 1, 1, call_case},
    {"trim strip lstrip rstrip", 1, 2, call_strip},
    {"replace", 3, 3, call_replace},
    {"split", 1, 2, call_split},
    {"join", 1, 2, call_join},
    {"startswith endswith", 2, 2, call_affix},
    {"first last", 1, 1, call_end},
    {"length count", 1, 1, call_length},
    {"fromjson fromyaml", 1, 2, call_parse},
    {"get", 2, 3, call_get},
};

static struct jinja_value apply_default(struct arena *arena, const jinja_arguments *arguments)
{
    struct jinja_value subject = arguments->items[0].value;
    bool on_false = arguments->count > 2 && jinja_truth(arguments->items[2].value);
    if (!subject.undefined && !(on_false && subject.json && !jinja_truth(subject)))
        return subject;
    return arguments->count > 1 ? arguments->items[1].value : jinja_string(arena, "");
}

struct jinja_value jinja_call(struct arena *arena, const struct jinja_scope *scope,
                              const char *name, const jinja_arguments *arguments)
{
    const cJSON *given[3] = {0};
    if (arguments->count && TEXT_IS_ANY(name, "default", "d"))
        return apply_default(arena, arguments);
    vec_each (argument, arguments) {
        if (!argument.value.json)
            return argument.value;
        if (argument.keyword && !TEXT_IS_ANY(argument.keyword, "default", "var", "var_name"))
            return jinja_fault(arena, "`%s=` is not supported in `%s`", argument.keyword, name);
        size_t place = argument.keyword ? text_equal(argument.keyword, "default") : argument_index;
        if (place < COUNT_OF(given))
            given[place] = argument.value.json;
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!text_mentions(functions[i].names, name) || arguments->count > functions[i].most ||
            !given[0] || (functions[i].least > 1 && !given[1]) || !given[functions[i].least - 1])
            continue;
        return functions[i].run(&(struct call){arena, scope, name, given[0], given[1], given[2],
                                               jinja_text(arena, given[0]),
                                               given[1] ? jinja_text(arena, given[1]) : NULL});
    }
    return jinja_fault(arena, "this use of `%s` is not supported", name);
}
