/* Walks JSON text without building a tree, so that the parts not wanted cost one quick pass. */
#pragma once

#include "lib/base/json.h"

struct json_scan {
    const char *start, *at, *end;
    bool broken; /* once set, every call does nothing */
};

struct json_span {
    const char *text;
    size_t length;
};

struct json_scan json_scan_new(const char *text, size_t length);
/* Steps into the object ('{') or array ('[') that comes next. A null is passed over, giving false.
 */
bool json_scan_enter(struct json_scan *scan, char bracket);
/* Moves to the next member's value, which the caller must consume; false at the closing brace.
 * The key is as written, escapes included. */
bool json_scan_member(struct json_span *key, struct json_scan *scan);
/* The same for an array's next item. */
bool json_scan_item(struct json_scan *scan);

/* Each consumes the next value. */
struct json_span json_scan_skip(struct json_scan *scan);
/* NULL unless it is a string. */
const char *json_scan_text(struct arena *arena, struct json_scan *scan);
/* The caller owns the tree. NULL when the text is broken. */
cJSON *json_scan_tree(struct json_scan *scan);

/* Fails if the text was broken, or if anything but white space is left. */
int json_scan_finish(struct error *err, struct json_scan *scan);
bool json_span_is(struct json_span span, const char *text);
