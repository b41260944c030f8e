/* XXH3 digests. They detect change; they are not cryptographic. Stable across releases. */
#pragma once

#include <stdint.h>

#include "lib/base/arena.h"

uint64_t digest_64(const void *bytes, size_t length);
/* 128 bits, as 32 hexadecimal digits. */
char *digest_hex(struct arena *arena, const void *bytes, size_t length);
