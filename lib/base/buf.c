#include "lib/base/buf.h"

#include <stdio.h>
#include <string.h>

struct buf buf_new(struct arena *arena)
{
    enum { FIRST_CAPACITY = 64 };
    return (struct buf){arena, arena_alloc(arena, FIRST_CAPACITY), 0, FIRST_CAPACITY};
}

static void reserve(struct buf *buf, size_t extra)
{
    size_t needed = buf->length + extra + 1;
    if (needed <= buf->capacity)
        return;
    buf->capacity = needed > buf->capacity * 2 ? needed : buf->capacity * 2;
    buf->text = memcpy(arena_alloc(buf->arena, buf->capacity), buf->text, buf->length);
}

void buf_add_bytes(struct buf *buf, const char *bytes, size_t length)
{
    if (!length)
        return;
    reserve(buf, length);
    memcpy(buf->text + buf->length, bytes, length);
    buf_truncate(buf, buf->length + length);
}

void buf_add(struct buf *buf, const char *text)
{
    buf_add_bytes(buf, text, strlen(text));
}

void buf_add_char(struct buf *buf, char c)
{
    buf_add_bytes(buf, &c, 1);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char first[16 * 1024];
    size_t length = (size_t)vsnprintf(first, sizeof first, format, arguments);
    va_end(arguments);
    if (length < sizeof first) {
        buf_add_bytes(buf, first, length);
        return;
    }
    reserve(buf, length);
    va_start(arguments, format);
    vsnprintf(buf->text + buf->length, length + 1, format, arguments);
    va_end(arguments);
    buf->length += length;
}

void buf_separate(struct buf *buf, const char *separator)
{
    if (buf->length)
        buf_add(buf, separator);
}

void buf_truncate(struct buf *buf, size_t length)
{
    buf->length = length;
    buf->text[length] = '\0';
}
