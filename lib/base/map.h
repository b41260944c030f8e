/* A hash map from strings to pointers, in an arena. A zeroed one is empty. Keys are not copied. */
#pragma once

#include "lib/base/vec.h"

struct map {
    struct map_slot *slots;
    size_t count, capacity;
};

/* NULL when the key is absent. */
void *map_get(const struct map *map, const char *key);
/* A key for the object at this address. */
const char *map_key_of(struct arena *arena, const void *object);
void map_put(struct arena *arena, struct map *map, const char *key, const void *value);
/* For a map that is a set. False if it had the key already. */
bool map_add_once(struct arena *arena, struct map *map, const char *key);
/* The key's value; a zeroed one is put there if it has none. */
#define MAP_ENTRY(arena, map, key, type) ((type *)map_entry(arena, map, key, sizeof(type)))
void *map_entry(struct arena *arena, struct map *map, const char *key, size_t size);
/* In no order. */
strings map_keys(struct arena *arena, const struct map *map);
