/* Proves millions of 64-bit hashes distinct, at a third of the cost of the engine's hash table:
 * they are dealt into piles, each small enough to be searched within the processor's cache. */
#pragma once

#include <stdint.h>

#include "lib/base/arena.h"

/* A gibibyte of hashes. */
#define HASH_SIEVE_LIMIT ((size_t)1 << 27)

struct hash_sieve;

/* With room for `expected` hashes, which is at most the limit. */
struct hash_sieve *hash_sieve_new(struct arena *arena, size_t expected);
void hash_sieve_clear(struct hash_sieve *sieve);
void hash_sieve_add(struct hash_sieve *sieve, const uint64_t *hashes, size_t count);
/* Whether exactly the expected number came, all distinct. False proves nothing: hashes that are
 * not spread evenly give it too. */
bool hash_sieve_all_distinct(const struct hash_sieve *sieve);
