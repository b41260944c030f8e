/* SHA-1 and SHA-256, by which git and Git LFS name content. */
#pragma once

#include "lib/base/arena.h"

enum sha_kind { SHA_1, SHA_256 };

/* The digest of `prefix` followed by the file's bytes, in hexadecimal; NULL if it cannot be read.
 */
char *sha_of_file(struct arena *arena, enum sha_kind kind, const char *prefix, size_t prefix_length,
                  const char *path);
