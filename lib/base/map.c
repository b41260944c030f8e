#include "lib/base/map.h"

#include <string.h>

#include "lib/base/digest.h"

struct map_slot {
    const char *key;
    const void *value;
};

static struct map_slot *find_slot(const struct map *map, const char *key)
{
    size_t at = digest_64(key, strlen(key)) & (map->capacity - 1);
    while (map->slots[at].key && strcmp(map->slots[at].key, key) != 0)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

void *map_get(const struct map *map, const char *key)
{
    return map->count ? (void *)find_slot(map, key)->value : NULL;
}

static void grow(struct arena *arena, struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->slots = NEW_ARRAY(arena, struct map_slot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *find_slot(map, old.slots[i].key) = old.slots[i];
}

void map_put(struct arena *arena, struct map *map, const char *key, const void *value)
{
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    struct map_slot *slot = find_slot(map, key);
    map->count += !slot->key;
    *slot = (struct map_slot){key, value};
}

bool map_add_once(struct arena *arena, struct map *map, const char *key)
{
    if (map_get(map, key))
        return false;
    map_put(arena, map, key, key);
    return true;
}

void *map_entry(struct arena *arena, struct map *map, const char *key, size_t size)
{
    void *value = map_get(map, key);
    if (!value)
        map_put(arena, map, key, value = arena_alloc(arena, size));
    return value;
}

const char *map_key_of(struct arena *arena, const void *object)
{
    return arena_printf(arena, "%p", object);
}

strings map_keys(struct arena *arena, const struct map *map)
{
    strings keys = {0};
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key)
            vec_push(arena, &keys, map->slots[i].key);
    return keys;
}
