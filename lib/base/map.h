/* A hash map from strings to pointers, in an arena. A zeroed one is empty. Keys are not copied. */
#pragma once

#include "lib/base/arena.h"

struct map {
    struct map_slot *slots;
    size_t count, capacity;
};

/* NULL when the key is absent. */
void *map_get(const struct map *map, const char *key);
void map_put(struct arena *arena, struct map *map, const char *key, const void *value);
