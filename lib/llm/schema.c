#include "lib/llm/schema.h"

#include <math.h>

#include "lib/base/text.h"

struct checker {
    struct error *err;
    struct arena *arena;
};

static int check_value(struct checker *checker, const char *place, const cJSON *schema,
                       const cJSON *value);

static const char *shown(const char *place)
{
    return place[0] ? place : "the value";
}

static const char *member_place(struct checker *checker, const char *place, const char *name)
{
    return arena_printf(checker->arena, "%s%s%s", place, place[0] ? "." : "",
                        text_shorten(checker->arena, name, 60));
}

static bool has_type(const cJSON *value, const char *type)
{
    if (cJSON_IsNumber(value))
        return text_equal(type, "number") ||
               (text_equal(type, "integer") && value->valuedouble == floor(value->valuedouble));
    return text_equal(type, cJSON_IsString(value)   ? "string"
                            : cJSON_IsBool(value)   ? "boolean"
                            : cJSON_IsArray(value)  ? "array"
                            : cJSON_IsObject(value) ? "object"
                                                    : "null");
}

static int check_type(struct checker *checker, const char *place, const cJSON *schema,
                      const cJSON *value)
{
    strings types = json_strings(checker->arena, json_get(schema, "type"));
    vec_each (type, &types)
        if (has_type(value, type))
            return 0;
    if (types.count == 0)
        return 0;
    return error_set(checker->err, "%s must be of type %s", shown(place),
                     strings_join(checker->arena, &types, " or "));
}

static int check_enum(struct checker *checker, const char *place, const cJSON *choices,
                      const cJSON *value)
{
    json_each (choice, choices)
        if (cJSON_Compare(choice, value, true))
            return 0;
    if (!choices)
        return 0;
    return error_set(checker->err, "%s must be one of %s", shown(place),
                     json_print(checker->arena, choices));
}

static int check_range(struct checker *checker, const char *place, const cJSON *least,
                       const cJSON *most, double amount, const char *unit)
{
    const char *verb = unit[0] ? "have" : "be";
    if (cJSON_IsNumber(least) && amount < least->valuedouble)
        return error_set(checker->err, "%s must %s at least %.15g%s", shown(place), verb,
                         least->valuedouble, unit);
    if (cJSON_IsNumber(most) && amount > most->valuedouble)
        return error_set(checker->err, "%s must %s at most %.15g%s", shown(place), verb,
                         most->valuedouble, unit);
    return 0;
}

static double count_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return (double)count;
}

static int check_array(struct checker *checker, const char *place, const cJSON *schema,
                       const cJSON *array)
{
    int rc = check_range(checker, place, json_get(schema, "minItems"), json_get(schema, "maxItems"),
                         (double)json_count(array), " items");
    const cJSON *items = json_get(schema, "items");
    size_t index = 0;
    for (const cJSON *item = array->child; rc == 0 && items && item; item = item->next)
        rc = check_value(checker, arena_printf(checker->arena, "%s[%zu]", place, index++), items,
                         item);
    return rc;
}

static int check_object(struct checker *checker, const char *place, const cJSON *schema,
                        const cJSON *object)
{
    strings required = json_strings(checker->arena, json_get(schema, "required"));
    vec_each (name, &required)
        if (!cJSON_GetObjectItemCaseSensitive(object, name))
            return error_set(checker->err, "%s is required", member_place(checker, place, name));
    json_each (member, object) {
        const char *below = member_place(checker, place, member->string);
        const cJSON *property = json_get(json_get(schema, "properties"), member->string);
        if (!property && cJSON_IsFalse(json_get(schema, "additionalProperties")))
            return error_set(checker->err, "%s is not a known property", below);
        if (property && check_value(checker, below, property, member) < 0)
            return -1;
    }
    return 0;
}

/* Recursion follows the schema, which is ours, so the value cannot deepen it. */
static int check_value(struct checker *checker, const char *place, const cJSON *schema,
                       const cJSON *value)
{
    if (check_type(checker, place, schema, value) < 0 ||
        check_enum(checker, place, json_get(schema, "enum"), value) < 0)
        return -1;
    if (cJSON_IsNumber(value))
        return check_range(checker, place, json_get(schema, "minimum"), json_get(schema, "maximum"),
                           value->valuedouble, "");
    if (cJSON_IsString(value))
        return check_range(checker, place, json_get(schema, "minLength"),
                           json_get(schema, "maxLength"), count_characters(value->valuestring),
                           " characters");
    if (cJSON_IsArray(value))
        return check_array(checker, place, schema, value);
    return cJSON_IsObject(value) ? check_object(checker, place, schema, value) : 0;
}

int schema_check(struct error *err, const cJSON *schema, const cJSON *value)
{
    struct checker checker = {err, arena_new()};
    int rc = check_value(&checker, "", schema, value);
    arena_free(checker.arena);
    return rc;
}
