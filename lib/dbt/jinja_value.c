#include "lib/dbt/jinja_value.h"

#include <math.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/dbt/yaml.h"

struct jinja_value jinja_json(struct arena *arena, cJSON *unowned)
{
    return (struct jinja_value){.json = json_own(arena, unowned)};
}

struct jinja_value jinja_fault(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct jinja_value value = {.fault = arena_vprintf(arena, format, arguments)};
    va_end(arguments);
    return value;
}

struct jinja_value jinja_string(struct arena *arena, const char *text)
{
    if (strlen(text) > JINJA_TEXT_LIMIT)
        return jinja_fault(arena, "the Jinja makes a text of over %d bytes", JINJA_TEXT_LIMIT);
    return jinja_json(arena, cJSON_CreateString(text));
}

struct jinja_value jinja_bool(struct arena *arena, bool truth)
{
    return jinja_json(arena, cJSON_CreateBool(truth));
}

struct jinja_value jinja_number(struct arena *arena, double value)
{
    if (!(fabs(value) < 1e15))
        return jinja_fault(arena, "the Jinja makes a number that is out of range");
    return jinja_json(arena, cJSON_CreateNumber(value));
}

bool jinja_truth(struct jinja_value value)
{
    const cJSON *json = value.json;
    if (cJSON_IsString(json))
        return *json->valuestring;
    return cJSON_IsNumber(json) ? json->valuedouble != 0 : cJSON_IsTrue(json) || json_first(json);
}

const char *jinja_text(struct arena *arena, const cJSON *json)
{
    if (cJSON_IsString(json))
        return json->valuestring;
    if (cJSON_IsBool(json))
        return cJSON_IsTrue(json) ? "True" : "False";
    return cJSON_IsNull(json) ? "None" : json_print(arena, json);
}

static bool contains(const cJSON *whole, const cJSON *part)
{
    if (cJSON_IsString(whole))
        return cJSON_IsString(part) && strstr(whole->valuestring, part->valuestring);
    json_each (item, whole)
        if (cJSON_IsObject(whole) ? text_equal(item->string, cJSON_GetStringValue(part))
                                  : cJSON_Compare(item, part, true))
            return true;
    return false;
}

static struct jinja_value calculate(struct arena *arena, const char *sign, double a, double b)
{
    bool or_equal = sign[1] == '=' && a == b;
    switch (sign[0]) {
    case '<':
        return jinja_bool(arena, a < b || or_equal);
    case '>':
        return jinja_bool(arena, a > b || or_equal);
    case '+':
        return jinja_number(arena, a + b);
    case '-':
        return jinja_number(arena, a - b);
    case '*':
        return jinja_number(arena, a * b);
    case '/':
        return jinja_number(arena, sign[1] ? floor(a / b) : a / b);
    default:
        return jinja_number(arena, a - b * floor(a / b));
    }
}

struct jinja_value jinja_operate(struct arena *arena, const char *sign, struct jinja_value left,
                                 struct jinja_value right)
{
    const cJSON *a = left.json, *b = right.json;
    if (!a || !b)
        return a ? right : left;
    if (TEXT_IS_ANY(sign, "==", "!="))
        return jinja_bool(arena, (cJSON_Compare(a, b, true) != 0) == (*sign == '='));
    if (TEXT_IS_ANY(sign, "in", "not"))
        return jinja_bool(arena, contains(b, a) == (*sign == 'i'));
    if (*sign == '~' || (*sign == '+' && cJSON_IsString(a) && cJSON_IsString(b)))
        return jinja_string(
            arena, arena_printf(arena, "%s%s", jinja_text(arena, a), jinja_text(arena, b)));
    if (cJSON_IsNumber(a) && cJSON_IsNumber(b))
        return calculate(arena, sign, a->valuedouble, b->valuedouble);
    return jinja_fault(arena, "`%s` is supported only between numbers", sign);
}

struct jinja_value jinja_test(struct arena *arena, const char *name, struct jinja_value subject)
{
    if (!subject.json && !subject.undefined)
        return subject;
    if (TEXT_IS_ANY(name, "defined", "undefined"))
        return jinja_bool(arena, subject.undefined == (*name == 'u'));
    if (text_equal(name, "none"))
        return jinja_bool(arena, cJSON_IsNull(subject.json));
    if (text_equal(name, "string"))
        return jinja_bool(arena, cJSON_IsString(subject.json));
    if (text_equal(name, "number"))
        return jinja_bool(arena, cJSON_IsNumber(subject.json));
    return jinja_fault(arena, "the Jinja test `%s` is not supported", name);
}

int jinja_length(const cJSON *json)
{
    return cJSON_IsString(json) ? (int)strlen(json->valuestring) : cJSON_GetArraySize(json);
}

struct jinja_value jinja_index(struct arena *arena, struct jinja_value subject,
                               struct jinja_value key)
{
    const cJSON *whole = subject.json, *item = NULL;
    if (!whole || !key.json)
        return whole ? key : (struct jinja_value){.fault = subject.fault, .hint = subject.hint};
    if (cJSON_IsObject(whole) && cJSON_IsString(key.json)) {
        item = cJSON_GetObjectItemCaseSensitive(whole, key.json->valuestring);
    } else if (cJSON_IsNumber(key.json)) {
        int at = key.json->valueint + (key.json->valueint < 0 ? jinja_length(whole) : 0);
        if (cJSON_IsString(whole) && at >= 0 && at < jinja_length(whole))
            return jinja_string(arena, arena_strndup(arena, whole->valuestring + at, 1));
        item = cJSON_GetArrayItem(whole, at);
    }
    if (item)
        return (struct jinja_value){.json = item};
    return (struct jinja_value){.fault = "the Jinja asks for an item that is not there",
                                .undefined = true};
}

static int slice_bound(const cJSON *bound, int length, int fallback)
{
    if (!cJSON_IsNumber(bound))
        return fallback;
    int at = bound->valueint < 0 ? bound->valueint + length : bound->valueint;
    if (at < 0)
        return 0;
    return at < length ? at : length;
}

struct jinja_value jinja_slice(struct arena *arena, struct jinja_value subject,
                               struct jinja_value from, struct jinja_value to)
{
    if (!subject.json)
        return subject;
    if (!from.json || !to.json)
        return from.json ? to : from;
    int length = jinja_length(subject.json), start = slice_bound(from.json, length, 0);
    int end = slice_bound(to.json, length, length), at = 0;
    if (cJSON_IsString(subject.json))
        return jinja_string(arena, arena_strndup(arena, subject.json->valuestring + start,
                                                 end > start ? (size_t)(end - start) : 0));
    cJSON *list = json_array(arena);
    json_each (item, subject.json) {
        if (at >= start && at < end)
            json_put_copy(list, NULL, item);
        at++;
    }
    return (struct jinja_value){.json = list};
}

struct jinja_value jinja_apply_cast(struct arena *arena, struct jinja_value value)
{
    if (!value.json || value.cast == CAST_NONE)
        return value;
    struct error ignored;
    const char *text = text_trim(arena, value.json->valuestring);
    const cJSON *native =
        *text && strchr("[{", *text)
            ? yaml_parse(&ignored, arena, "", text, strlen(text))
            : json_own(arena, yaml_resolve(text_equal(text, "None") ? "~" : text));
    if (value.cast == CAST_NUMBER && !cJSON_IsNumber(native))
        return jinja_fault(arena, "as_number was given something that is not a number");
    if (value.cast == CAST_BOOL && !cJSON_IsBool(native))
        return jinja_fault(arena, "as_bool was given something that is neither True nor False");
    /* Python's literals are narrower than YAML's. */
    bool literal = value.cast != CAST_NATIVE || TEXT_IS_ANY(text, "None") ||
                   text_equal(text, "True") || text_equal(text, "False") ||
                   cJSON_IsNumber(native) || cJSON_IsArray(native) || cJSON_IsObject(native);
    return (struct jinja_value){.json = literal ? native : value.json};
}
