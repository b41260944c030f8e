/* A growable string in an arena. `text` is always NUL-terminated, and may move as it grows. */
#pragma once

#include "lib/base/arena.h"

struct buf {
    struct arena *arena;
    char *text;
    size_t length, capacity;
};

struct buf buf_new(struct arena *arena);
void buf_add(struct buf *buf, const char *text);
void buf_add_bytes(struct buf *buf, const char *bytes, size_t length);
void buf_add_char(struct buf *buf, char c);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2);
/* Adds `separator` unless the buffer is empty. */
void buf_separate(struct buf *buf, const char *separator);
void buf_truncate(struct buf *buf, size_t length);
