#include "lib/base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under ASan each allocation is its own block, so that overruns are seen. */
#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_UNPOOLED)
enum { FIRST_BLOCK_SIZE = 0, BLOCK_SIZE = 0 };
#else
enum { FIRST_BLOCK_SIZE = 1024, BLOCK_SIZE = 32 * 1024 }; /* most arenas hold a few names */
#endif

struct block {
    struct block *next;
    alignas(max_align_t) char bytes[];
};

struct cleanup {
    struct cleanup *next;
    void (*run)(void *);
    void *object;
};

struct arena {
    struct block *blocks;
    struct cleanup *cleanups;
    char *free_space;
    size_t free_size, block_size;
};

static void *or_abort(void *memory)
{
    if (!memory) {
        fputs("dbt-workflow: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *heap_alloc(size_t size)
{
    return or_abort(calloc(1, size ? size : 1));
}

void *heap_resize(void *memory, size_t size)
{
    return or_abort(realloc(memory, size ? size : 1));
}

struct arena *arena_new(void)
{
    return heap_alloc(sizeof(struct arena));
}

void arena_free(struct arena *arena)
{
    if (!arena)
        return;
    for (struct cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->next)
        cleanup->run(cleanup->object);
    for (struct block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(arena);
}

void arena_defer(struct arena *arena, void (*cleanup)(void *), void *object)
{
    struct cleanup *entry = NEW(arena, struct cleanup);
    *entry = (struct cleanup){arena->cleanups, cleanup, object};
    arena->cleanups = entry;
}

static char *add_block(struct arena *arena, size_t size)
{
    struct block *block = heap_alloc(sizeof *block + size);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    if (size == 0 || size > BLOCK_SIZE / 4)
        return add_block(arena, size);
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (size > arena->free_size) {
        size_t next = arena->block_size ? 4 * arena->block_size : FIRST_BLOCK_SIZE;
        arena->block_size = next < size || next > BLOCK_SIZE ? BLOCK_SIZE : next;
        arena->free_space = add_block(arena, arena->block_size);
        arena->free_size = arena->block_size;
    }
    void *memory = arena->free_space;
    arena->free_space += size;
    arena->free_size -= size;
    return memory;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return text ? arena_strndup(arena, text, strlen(text)) : NULL;
}

char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
{
    /* Counting what does not fit is slow, a byte at a time. */
    char first[16 * 1024];
    va_list tried;
    va_copy(tried, arguments);
    size_t length = (size_t)vsnprintf(first, sizeof first, format, tried);
    va_end(tried);
    if (length < sizeof first)
        return arena_strndup(arena, first, length);
    char *text = arena_alloc(arena, length + 1);
    vsnprintf(text, length + 1, format, arguments);
    return text;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}
