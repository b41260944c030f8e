/* Copies of files' bytes in one folder, each named by its digest. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/map.h"

/* Stores the bytes durably, and gives their name. */
const char *blob_put(struct error *err, struct arena *arena, const char *folder, const char *bytes,
                     size_t length);
/* Fails if the copy is missing or damaged. */
const char *blob_get(size_t *length, struct error *err, struct arena *arena, const char *folder,
                     const char *name);
/* Removes every copy whose name is not a key of `wanted`. */
void blobs_sweep(const char *folder, const struct map *wanted);
