/* A folder of files that lasts as long as a test's arena. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "lib/base/file.h"
#include "tests/unit/unit.h"

static inline void scratch_remove(void *folder)
{
    struct error err;
    EXPECT(path_remove(&err, folder) == 0);
}

static inline const char *scratch_folder(struct arena *arena)
{
    char *folder = mkdtemp(arena_strdup(arena, "/tmp/dbt-workflow-unit-XXXXXX"));
    if (!folder)
        abort();
    arena_defer(arena, scratch_remove, folder);
    return path_real(arena, folder);
}

static inline const char *scratch_write(struct arena *arena, const char *folder, const char *file,
                                        const char *text)
{
    struct error err;
    const char *path = path_join(arena, folder, file);
    FILE *stream = folder_make(&err, path_folder(arena, path)) == 0 ? fopen(path, "we") : NULL;
    if (!stream || fputs(text, stream) < 0 || fclose(stream) != 0)
        abort();
    return path;
}

static inline void expect_within(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part))
        unit_expect_text(text, part, file, line);
}
#define EXPECT_WITHIN(text, part) expect_within(text, part, __FILE__, __LINE__)
