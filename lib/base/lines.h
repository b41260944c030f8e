/* Cuts a stream of bytes into lines. A zeroed one is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The longest message between our processes. */
#define LINE_LIMIT ((size_t)64 << 20)

struct lines {
    char *bytes;
    size_t start, scanned, length, capacity;
};

/* False, adding nothing, when the unfinished line is past LINE_LIMIT. */
bool lines_feed(struct lines *lines, const char *bytes, size_t length);
/* The next whole line without its "\n", valid until the next feed; or NULL. */
char *lines_next(size_t *length, struct lines *lines);
void lines_release(struct lines *lines);
