/* Whole files and paths. */
#pragma once

#include <stdint.h>

#include "lib/base/error.h"

/* The largest file that a person writes: SQL, YAML, the spec. */
#define FILE_LIMIT_SOURCE ((size_t)16 << 20)

#define SECOND_NS INT64_C(1000000000)

/* The bytes of a regular file, with a NUL after them. `length` may be NULL. A file over `limit`
 * is refused. After a failure errno tells the cause (ENOENT for a missing file). */
char *file_read(size_t *length, struct error *err, struct arena *arena, const char *path,
                size_t limit);
/* Replaces or creates a file by write, fsync and rename, so no reader meets half of it. Keeps the
 * mode and owner of the old one. A symlink at `path` is replaced, not followed. */
int file_replace(struct error *err, const char *path, const char *bytes, size_t length);
/* The same without fsync, for a cache whose reader copes with a file that a power cut left short.
 */
int file_replace_unsynced(struct error *err, const char *path, const char *bytes, size_t length);
bool file_exists(const char *path);
bool folder_exists(const char *path);
/* In nanoseconds, and 0 for a file that is missing. The second is when it got its content or its
 * name. */
int64_t file_written_at(const char *path);
int64_t file_placed_at(const char *path);
/* Makes the folder and its parents. */
int folder_make(struct error *err, const char *path);
/* The real path of a new, private folder under TMPDIR. It is removed with the arena. */
char *folder_make_temporary(struct error *err, struct arena *arena);
/* Removes a file or a whole folder, following no symlink. A missing one is no failure. */
int path_remove(struct error *err, const char *path);

/* `path` itself when it is absolute. */
char *path_join(struct arena *arena, const char *folder, const char *path);
char *path_folder(struct arena *arena, const char *path);
const char *path_name(const char *path);
/* Absolute, with symlinks resolved; NULL when it does not exist. */
char *path_real(struct arena *arena, const char *path);
/* What follows `folder` and a slash in `path`, "" for the folder itself, or NULL if outside. */
const char *path_below(const char *folder, const char *path);
/* The real path of `relative`, which need not exist yet, or an error if it leaves `real_folder`,
 * through ".." or a symlink. */
char *path_confine(struct error *err, struct arena *arena, const char *real_folder,
                   const char *relative);
