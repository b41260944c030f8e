/* Each tests/fuzz/fuzz_*.c defines fuzz_text, and this makes it a libFuzzer target. */
#pragma once

#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "lib/base/error.h"

/* `text` has a NUL after its `length` bytes, and may hold others. */
static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    struct arena *arena = arena_new();
    char *text = arena_alloc(arena, size + 1);
    memcpy(text, data, size);
    fuzz_text(&err, arena, text, size);
    arena_free(arena);
    return 0;
}

/* Ends `text` at a line of four equals signs, and gives what follows; "" if there is none. */
static inline char *fuzz_second_part(char *text)
{
    const char *separator = "\n====\n";
    char *at = strstr(text, separator);
    if (!at)
        return text + strlen(text);
    *at = '\0';
    return at + strlen(separator);
}
