#include "lib/base/vec.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/base/buf.h"

void *vec_reserve(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity)
        return items;
    *capacity = count < 2 ? 4 : count * 2;
    void *grown = arena_alloc(arena, *capacity * size);
    if (items)
        memcpy(grown, items, count * size);
    return grown;
}

bool vec_holds(const void *items, size_t count, const void *pointer)
{
    for (size_t i = 0; i < count; i++)
        if (memcmp((const char *)items + i * sizeof pointer, &pointer, sizeof pointer) == 0)
            return true;
    return false;
}

bool strings_has(const strings *list, const char *text)
{
    vec_each (item, list)
        if (strcmp(item, text) == 0)
            return true;
    return false;
}

bool strings_has_nocase(const strings *list, const char *text)
{
    vec_each (item, list)
        if (strcasecmp(item, text) == 0)
            return true;
    return false;
}

void strings_add_once(struct arena *arena, strings *list, const char *text)
{
    if (!strings_has(list, text))
        vec_push(arena, list, text);
}

char *strings_join(struct arena *arena, const strings *list, const char *separator)
{
    struct buf out = buf_new(arena);
    vec_each (item, list) {
        if (item_index)
            buf_add(&out, separator);
        buf_add(&out, item);
    }
    return out.text;
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void strings_sort(strings *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}
