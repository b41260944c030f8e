#include "lib/dbt/yaml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "lib/base/file.h"
#include "lib/base/map.h"
#include "lib/base/text.h"

/* Aliases may repeat long strings, so bytes are bounded as well as values. */
#define LIMIT_BYTES ((size_t)128 << 20)

struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    struct error *err;
    struct arena *scratch;
    const char *name;
    struct map anchors;
    size_t values, bytes;
};

static bool spelled(const char *text, const char *const *spellings)
{
    for (; *spellings; spellings++)
        if (strcmp(text, *spellings) == 0)
            return true;
    return false;
}
#define SPELLED(text, ...) spelled(text, (const char *const[]){__VA_ARGS__, NULL})

static bool only(const char *text, const char *allowed)
{
    return *text && !text[strspn(text, allowed)];
}

/* A float needs its dot, and an exponent its sign: YAML 1.1 reads 1e3 as a string. */
static bool is_float(const char *text)
{
    const char *dot = text + strspn(text, DIGITS);
    if (*dot != '.')
        return false;
    const char *rest = dot + 1 + strspn(dot + 1, DIGITS);
    if (rest - text < 2)
        return false;
    return !*rest || ((*rest == 'e' || *rest == 'E') && (rest[1] == '+' || rest[1] == '-') &&
                      only(rest + 2, DIGITS));
}

static bool parse_number(double *number, const char *text)
{
    char bare[128] = "";
    size_t length = 0;
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    if (*text == '_' || strlen(text) >= sizeof bare)
        return false;
    for (; *text; text++)
        if (*text != '_')
            bare[length++] = *text;
    if (text_starts_with(bare, "0x") && only(bare + 2, DIGITS "abcdefABCDEF"))
        *number = (double)strtoull(bare + 2, NULL, 16);
    else if (text_starts_with(bare, "0b") && only(bare + 2, "01"))
        *number = (double)strtoull(bare + 2, NULL, 2);
    else if (bare[0] == '0' && only(bare, "01234567"))
        *number = (double)strtoull(bare, NULL, 8);
    else if ((bare[0] != '0' && only(bare, DIGITS)) || is_float(bare))
        *number = strtod(bare, NULL);
    else
        return false;
    *number *= sign;
    return isfinite(*number);
}

/* What unquoted `text` means in YAML: null, a truth value, a number or a string. Not yet owned. */
static cJSON *yaml_resolve(const char *text)
{
    double number;
    cJSON *value;
    if (SPELLED(text, "", "~", "null", "Null", "NULL"))
        return cJSON_CreateNull();
    if (SPELLED(text, "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"))
        value = cJSON_CreateTrue();
    else if (SPELLED(text, "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"))
        value = cJSON_CreateFalse();
    else if (parse_number(&number, text))
        value = cJSON_CreateNumber(number);
    else
        return cJSON_CreateString(text);
    /* cJSON copies and frees this field whatever the type, and prints it only for strings. */
    value->valuestring = strdup(text);
    return value;
}

const char *yaml_scalar(const cJSON *value)
{
    return value ? value->valuestring : NULL;
}

static int fail(struct reader *reader, size_t line, const char *problem)
{
    error_format(reader->err, "%s, line %zu: %s", reader->name, line + 1, problem);
    return error_hint(reader->err, "Correct the YAML at that line.");
}

static cJSON *refuse(struct reader *reader, const char *problem)
{
    fail(reader, reader->event.start_mark.line, problem);
    return NULL;
}

static int advance(struct reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return 0;
    const char *problem = parser->problem ? parser->problem : "cannot be read";
    if (parser->error == YAML_READER_ERROR) {
        error_format(reader->err, "%s, byte %zu: %s", reader->name, parser->problem_offset,
                     problem);
        return error_hint(reader->err, "Save the file as UTF-8 text.");
    }
    if (text_equal(problem, "found character that cannot start any token"))
        problem = "a tab, @, % or ` cannot start a line or an unquoted value";
    else if (parser->context)
        problem = arena_printf(reader->scratch, "%s, %s from line %zu", problem, parser->context,
                               parser->context_mark.line + 1);
    return fail(reader, parser->problem_mark.line, problem);
}

/* Counts a tree that an alias is about to repeat; false once it passes a limit. */
static bool afford(struct reader *reader, const cJSON *value, int depth)
{
    reader->bytes += value->valuestring ? strlen(value->valuestring) : 0;
    reader->bytes += value->string ? strlen(value->string) : 0;
    if (++reader->values > YAML_LIMIT_VALUES || reader->bytes > LIMIT_BYTES ||
        depth > YAML_LIMIT_DEPTH)
        return false;
    json_each (item, value)
        if (!afford(reader, item, depth + 1))
            return false;
    return true;
}

static cJSON *read_alias(struct reader *reader, int depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const cJSON *anchored = map_get(&reader->anchors, name);
    if (!anchored)
        return refuse(reader, arena_printf(reader->scratch,
                                           "alias *%s names no anchor that ends before it", name));
    if (!afford(reader, anchored, depth))
        return refuse(reader, "aliases expand to too much data, or nest too deeply");
    return cJSON_Duplicate(anchored, true);
}

static cJSON *read_scalar(const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    const char *tag = (const char *)event->data.scalar.tag;
    bool typed =
        tag ? !text_equal(tag, YAML_STR_TAG) : event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return typed ? yaml_resolve(text) : cJSON_CreateString(text);
}

static cJSON *read_value(struct reader *reader, int depth);

static int read_items(struct reader *reader, cJSON *list, int depth)
{
    while (advance(reader) == 0) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return 0;
        cJSON *item = read_value(reader, depth + 1);
        if (!item)
            return -1;
        cJSON_AddItemToArray(list, item);
    }
    return -1;
}

/* A mapping being read. cJSON finds keys by a linear search, so `members` indexes them. */
struct mapping {
    cJSON *object;
    struct map members;
};

static void put_member(struct reader *reader, struct mapping *mapping, const char *key,
                       cJSON *value)
{
    cJSON *old = map_get(&mapping->members, key);
    if (old) /* an anchor may still point into it */
        json_own(reader->scratch, cJSON_DetachItemViaPointer(mapping->object, old));
    cJSON_AddItemToObject(mapping->object, key, value);
    map_put(reader->scratch, &mapping->members, value->string, value);
}

/* Keys that are already there win: the mapping's own, then those of earlier merges. */
static int merge(struct reader *reader, struct mapping *mapping, const cJSON *source, int depth)
{
    if (!cJSON_IsObject(source))
        return fail(reader, reader->event.start_mark.line,
                    "<< takes a mapping or a list of mappings");
    json_each (member, source) {
        if (map_get(&mapping->members, member->string))
            continue;
        if (!afford(reader, member, depth))
            return fail(reader, reader->event.start_mark.line, "merges expand to too much data");
        put_member(reader, mapping, member->string, cJSON_Duplicate(member, true));
    }
    return 0;
}

static int merge_each(struct reader *reader, struct mapping *mapping, const cJSON *merged,
                      int depth)
{
    if (!cJSON_IsArray(merged))
        return merge(reader, mapping, merged, depth);
    json_each (source, merged)
        if (merge(reader, mapping, source, depth) < 0)
            return -1;
    return 0;
}

static int read_members(struct reader *reader, cJSON *object, int depth)
{
    struct mapping mapping = {.object = object};
    VEC(cJSON *) merges = {0};
    for (;;) {
        if (advance(reader) < 0)
            return -1;
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            break;
        bool plain = reader->event.type == YAML_SCALAR_EVENT &&
                     reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        size_t line = reader->event.start_mark.line;
        cJSON *key = read_value(reader, depth + 1);
        if (!key)
            return -1;
        json_own(reader->scratch, key);
        if (cJSON_IsObject(key) || cJSON_IsArray(key))
            return fail(reader, line, "a key is a mapping or a list; {{ Jinja }} needs quotes");
        cJSON *value = advance(reader) < 0 ? NULL : read_value(reader, depth + 1);
        if (!value)
            return -1;
        if (plain && text_equal(key->valuestring, "<<"))
            vec_push(reader->scratch, &merges, json_own(reader->scratch, value));
        else
            put_member(reader, &mapping, key->valuestring ? key->valuestring : "null", value);
    }
    for (size_t i = merges.count; i-- > 0;)
        if (merge_each(reader, &mapping, merges.items[i], depth) < 0)
            return -1;
    return 0;
}

static const char *anchor_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    return (const char *)(event->type == YAML_SEQUENCE_START_EVENT
                              ? event->data.sequence_start.anchor
                              : event->data.mapping_start.anchor);
}

/* Reads the value that starts at the current event. The caller owns it. */
static cJSON *read_value(struct reader *reader, int depth)
{
    yaml_event_type_t type = reader->event.type;
    if (type == YAML_ALIAS_EVENT)
        return read_alias(reader, depth);
    if (depth > YAML_LIMIT_DEPTH)
        return refuse(reader, "values nest too deeply");
    if (++reader->values > YAML_LIMIT_VALUES)
        return refuse(reader, "there are too many values");
    const char *anchor = arena_strdup(reader->scratch, anchor_of(&reader->event));
    cJSON *value;
    int rc = 0;
    if (type == YAML_SCALAR_EVENT) {
        value = read_scalar(&reader->event);
    } else if (type == YAML_SEQUENCE_START_EVENT) {
        value = cJSON_CreateArray();
        rc = read_items(reader, value, depth);
    } else {
        value = cJSON_CreateObject();
        rc = read_members(reader, value, depth);
    }
    if (rc < 0) {
        cJSON_Delete(value);
        return NULL;
    }
    if (anchor)
        map_put(reader->scratch, &reader->anchors, anchor, value);
    return value;
}

static int advance_twice(struct reader *reader)
{
    return advance(reader) < 0 ? -1 : advance(reader);
}

static cJSON *read_document(struct reader *reader, struct arena *arena)
{
    if (advance_twice(reader) < 0)
        return NULL;
    if (reader->event.type == YAML_STREAM_END_EVENT)
        return json_own(arena, cJSON_CreateNull());
    cJSON *root = advance(reader) < 0 ? NULL : read_value(reader, 0);
    if (!root)
        return NULL;
    json_own(arena, root);
    if (advance_twice(reader) < 0)
        return NULL;
    if (reader->event.type != YAML_STREAM_END_EVENT)
        return refuse(reader, "a second document starts here, and only one is allowed");
    return root;
}

cJSON *yaml_parse(struct error *err, struct arena *arena, const char *name, const char *text,
                  size_t length)
{
    struct reader reader = {.err = err, .scratch = arena_new(), .name = name};
    if (!yaml_parser_initialize(&reader.parser))
        abort();
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, length);
    cJSON *root = read_document(&reader, arena);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    arena_free(reader.scratch);
    return root;
}

cJSON *yaml_read(struct error *err, struct arena *arena, const char *path)
{
    size_t length;
    const char *text = file_read(&length, err, arena, path, FILE_LIMIT_SOURCE);
    return text ? yaml_parse(err, arena, path, text, length) : NULL;
}
