#include "lib/base/lines.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/arena.h"

bool lines_feed(struct lines *lines, const char *bytes, size_t length)
{
    if (lines->scanned - lines->start > LINE_LIMIT)
        return false;
    if (lines->start) {
        lines->length -= lines->start;
        lines->scanned -= lines->start;
        memmove(lines->bytes, lines->bytes + lines->start, lines->length);
        lines->start = 0;
    }
    if (lines->length + length >= lines->capacity) {
        lines->capacity = (lines->length + length + 1) * 2;
        lines->bytes = heap_resize(lines->bytes, lines->capacity);
    }
    memcpy(lines->bytes + lines->length, bytes, length);
    lines->length += length;
    return true;
}

char *lines_next(size_t *length, struct lines *lines)
{
    size_t unscanned = lines->length - lines->scanned;
    char *newline = unscanned ? memchr(lines->bytes + lines->scanned, '\n', unscanned) : NULL;
    if (!newline) {
        lines->scanned = lines->length;
        return NULL;
    }
    char *line = lines->bytes + lines->start;
    *newline = '\0';
    *length = (size_t)(newline - line);
    lines->start = lines->scanned = lines->start + *length + 1;
    return line;
}

void lines_release(struct lines *lines)
{
    free(lines->bytes);
    *lines = (struct lines){0};
}
