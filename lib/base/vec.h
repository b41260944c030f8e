/* Growable arrays in an arena. A zeroed one is empty. Pushing may move the items. */
#pragma once

#include "lib/base/arena.h"

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define vec_push(arena, vec, ...)                                                                  \
    do {                                                                                           \
        __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                         \
        (vec)->items =                                                                             \
            vec_reserve(arena, (vec)->items, (vec)->count, &(vec)->capacity, sizeof pushed_);      \
        (vec)->items[(vec)->count++] = pushed_;                                                    \
    } while (0)

/* Declares `item` as each element in turn, by value. */
#define vec_each(item, vec)                                                                        \
    for (size_t item##_index = 0, item##_going = 1; item##_going && item##_index < (vec)->count;   \
         item##_going = !item##_going, item##_index++)                                             \
        for (__typeof__(*(vec)->items) item = (vec)->items[item##_index]; item##_going;            \
             item##_going = 0)

/* Pushes each element of `more`, which is another array. */
#define vec_push_all(arena, vec, more)                                                             \
    do {                                                                                           \
        vec_each (appended_, more)                                                                 \
            vec_push(arena, vec, appended_);                                                       \
    } while (0)

/* For an array of pointers. */
#define vec_has(vec, pointer) vec_holds((vec)->items, (vec)->count, pointer)

bool vec_holds(const void *items, size_t count, const void *pointer);
void *vec_reserve(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

typedef VEC(const char *) strings;

bool strings_has(const strings *list, const char *text);
bool strings_has_nocase(const strings *list, const char *text);
/* Pushes `text` unless the list has it. */
void strings_add_once(struct arena *arena, strings *list, const char *text);
char *strings_join(struct arena *arena, const strings *list, const char *separator);
void strings_sort(strings *list);
