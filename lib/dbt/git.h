/* The git program, which alone reads every format of repository. It is only ever asked to read, and
 * runs no hook, filter or monitor of the repository's, and no fetch. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/vec.h"

struct git {
    struct arena *arena;
    const char *dir;           /* where it runs */
    struct git_reader *reader; /* started by the first git_blob */
};

struct git_bytes {
    const char *text; /* with a NUL after it; NULL when there is no such thing */
    size_t length;
};

/* Its exit code, with `err` set unless that is 0; or -1 if it did not run to its end. */
int git_run(struct git_bytes *output, struct error *err, const struct git *git,
            const strings *arguments);
#define GIT(output, err, git, ...)                                                                 \
    git_run(                                                                                       \
        output, err, git,                                                                          \
        &(strings){(const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})), 0})
/* The content of an object. */
int git_blob(struct git_bytes *bytes, struct error *err, struct arena *arena, struct git *git,
             const char *id);
/* Whether the file's bytes are that blob's. */
bool git_blob_is_file(struct arena *arena, const char *id, const char *path);
