#include "state/blobs.h"

#include <unistd.h>

#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/text.h"

const char *blob_put(struct error *err, struct arena *arena, const char *folder, const char *bytes,
                     size_t length)
{
    const char *name = digest_hex(arena, bytes, length);
    return file_replace(err, path_join(arena, folder, name), bytes, length) < 0 ? NULL : name;
}

const char *blob_get(size_t *length, struct error *err, struct arena *arena, const char *folder,
                     const char *name)
{
    const char *path = path_join(arena, folder, path_name(name));
    const char *bytes = file_read(length, err, arena, path, FILE_LIMIT_SOURCE);
    if (!bytes || text_equal(digest_hex(arena, bytes, *length), name))
        return bytes;
    error_set(err, "the saved copy \"%s\" is damaged", path);
    return NULL;
}

void blobs_sweep(const char *folder, const struct map *wanted)
{
    struct arena *arena = arena_new();
    strings names = folder_list(arena, folder);
    vec_each (name, &names)
        if (!map_get(wanted, name))
            unlink(path_join(arena, folder, name));
    arena_free(arena);
}
