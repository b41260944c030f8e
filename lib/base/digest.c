#include "lib/base/digest.h"

#include <inttypes.h>
#include <xxhash.h>

uint64_t digest_64(const void *bytes, size_t length)
{
    return XXH3_64bits(bytes, length);
}

char *digest_hex(struct arena *arena, const void *bytes, size_t length)
{
    XXH128_hash_t hash = XXH3_128bits(bytes, length);
    return arena_printf(arena, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}
