#include "lib/dbt/json_scan.h"

#include <string.h>

struct json_scan json_scan_new(const char *text, size_t length)
{
    size_t mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (struct json_scan){.start = text, .at = text + mark, .end = text + length};
}

/* The next byte that is not white space, or 0 at the end. */
static char peek(struct json_scan *scan)
{
    while (scan->at < scan->end && *scan->at && (unsigned char)*scan->at <= ' ')
        scan->at++;
    if (scan->at == scan->end || scan->broken)
        return 0;
    return *scan->at;
}

static bool accept(struct json_scan *scan, char wanted)
{
    if (peek(scan) != wanted)
        return false;
    scan->at++;
    return true;
}

static bool expect(struct json_scan *scan, char wanted)
{
    if (!accept(scan, wanted))
        scan->broken = true;
    return !scan->broken;
}

/* From after an opening quote to after the closing one. */
static void skip_string(struct json_scan *scan)
{
    const char *first = scan->at;
    for (const char *quote; (quote = memchr(scan->at, '"', (size_t)(scan->end - scan->at)));) {
        const char *slashes = quote;
        while (slashes > first && slashes[-1] == '\\')
            slashes--;
        scan->at = quote + 1;
        if ((quote - slashes) % 2 == 0)
            return;
    }
    scan->at = scan->end;
    scan->broken = true;
}

static void skip_container(struct json_scan *scan)
{
    for (size_t depth = 0; scan->at < scan->end;) {
        char byte = *scan->at++;
        if (byte == '"')
            skip_string(scan);
        else if (byte == '{' || byte == '[')
            depth++;
        else if ((byte == '}' || byte == ']') && --depth == 0)
            return;
    }
    scan->broken = true;
}

struct json_span json_scan_skip(struct json_scan *scan)
{
    char first = peek(scan);
    const char *start = scan->at;
    if (accept(scan, '"'))
        skip_string(scan);
    else if (first == '{' || first == '[')
        skip_container(scan);
    else
        while (first && scan->at < scan->end && !strchr(",]} \t\r\n", *scan->at))
            scan->at++;
    if (scan->at == start)
        scan->broken = true;
    return (struct json_span){start, (size_t)(scan->at - start)};
}

bool json_scan_enter(struct json_scan *scan, char bracket)
{
    if (peek(scan) != 'n')
        return expect(scan, bracket);
    json_scan_skip(scan);
    return false;
}

static bool has_next(struct json_scan *scan, char opening, char closing)
{
    if (scan->broken)
        return false;
    bool is_first = scan->at[-1] == opening;
    return !accept(scan, closing) && (is_first || expect(scan, ','));
}

bool json_scan_member(struct json_span *key, struct json_scan *scan)
{
    if (!has_next(scan, '{', '}') || !expect(scan, '"'))
        return false;
    key->text = scan->at;
    skip_string(scan);
    key->length = (size_t)(scan->at - key->text) - 1;
    return expect(scan, ':');
}

bool json_scan_item(struct json_scan *scan)
{
    return has_next(scan, '[', ']');
}

cJSON *json_scan_tree(struct json_scan *scan)
{
    cJSON *tree = NULL;
    if (peek(scan))
        tree =
            cJSON_ParseWithLengthOpts(scan->at, (size_t)(scan->end - scan->at), &scan->at, false);
    if (!tree)
        scan->broken = true;
    return tree;
}

const char *json_scan_text(struct arena *arena, struct json_scan *scan)
{
    struct json_span span = json_scan_skip(scan);
    if (scan->broken || span.text[0] != '"')
        return NULL;
    if (!memchr(span.text, '\\', span.length))
        return arena_strndup(arena, span.text + 1, span.length - 2);
    cJSON *string = cJSON_ParseWithLength(span.text, span.length);
    const char *text = arena_strdup(arena, cJSON_GetStringValue(string));
    cJSON_Delete(string);
    return text;
}

int json_scan_finish(struct error *err, struct json_scan *scan)
{
    peek(scan);
    if (!scan->broken && scan->at == scan->end)
        return 0;
    return error_set(err, "the JSON is cut off or damaged, at byte %td of %td",
                     scan->at - scan->start, scan->end - scan->start);
}

bool json_span_is(struct json_span span, const char *text)
{
    return strlen(text) == span.length && memcmp(span.text, text, span.length) == 0;
}
