#include "lib/warehouse/hash_sieve.h"

#include <string.h>

enum { PILE_BITS = 9, PILES = 1 << PILE_BITS };

/* All hashes of a pile share their top bit, so it can mark a slot as taken. */
#define TAKEN (UINT64_C(1) << 63)

struct hash_sieve {
    struct arena *arena;
    size_t expected, room; /* `room` is each pile's */
    size_t counts[PILES];  /* with those that found no room */
    uint64_t *hashes;
};

struct hash_sieve *hash_sieve_new(struct arena *arena, size_t expected)
{
    struct hash_sieve *sieve = NEW(arena, struct hash_sieve);
    size_t mean = expected / PILES;
    /* At every size, this is ten standard deviations or more above the mean. */
    *sieve = (struct hash_sieve){arena, expected, .room = mean + mean / 16 + 401};
    sieve->hashes = NEW_ARRAY(arena, uint64_t, sieve->room * PILES);
    return sieve;
}

void hash_sieve_clear(struct hash_sieve *sieve)
{
    memset(sieve->counts, 0, sizeof sieve->counts);
}

void hash_sieve_add(struct hash_sieve *sieve, const uint64_t *hashes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t pile = hashes[i] >> (64 - PILE_BITS), place = sieve->counts[pile]++;
        if (place < sieve->room)
            sieve->hashes[pile * sieve->room + place] = hashes[i] | TAKEN;
    }
}

/* `slots` is a power of two, and larger than `count`. */
static bool has_repeat(uint64_t *table, size_t slots, const uint64_t *hashes, size_t count)
{
    memset(table, 0, slots * sizeof *table);
    for (size_t i = 0; i < count; i++) {
        size_t slot = hashes[i] & (slots - 1);
        for (; table[slot]; slot = (slot + 1) & (slots - 1))
            if (table[slot] == hashes[i])
                return true;
        table[slot] = hashes[i];
    }
    return false;
}

bool hash_sieve_all_distinct(const struct hash_sieve *sieve)
{
    size_t slots = 1, total = 0;
    while (slots < 4 * sieve->room)
        slots *= 2;
    uint64_t *table = NEW_ARRAY(sieve->arena, uint64_t, slots);
    for (size_t pile = 0; pile < PILES; pile++) {
        size_t count = sieve->counts[pile];
        if (count > sieve->room ||
            has_repeat(table, slots, sieve->hashes + pile * sieve->room, count))
            return false;
        total += count;
    }
    return total == sieve->expected;
}
