/* Memory released by lifetime. Allocation never fails: it aborts when memory runs out. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct arena;

struct arena *arena_new(void);
/* Runs the deferred cleanups, last first, then frees everything. Accepts NULL. */
void arena_free(struct arena *arena);
void arena_defer(struct arena *arena, void (*cleanup)(void *), void *object);

/* Zeroed memory. */
void *arena_alloc(struct arena *arena, size_t size) __attribute__((returns_nonnull));
#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (count)))

/* NULL gives NULL. */
char *arena_strdup(struct arena *arena, const char *text);
char *arena_strndup(struct arena *arena, const char *text, size_t length);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vprintf(struct arena *arena, const char *format, va_list arguments);

/* For the few objects that outlive every arena. Zeroed; release with free(). */
void *heap_alloc(size_t size) __attribute__((returns_nonnull));
void *heap_resize(void *memory, size_t size) __attribute__((returns_nonnull));
