/* A filter is a program of the repository's choosing, so none is run. An LFS pointer has its
 * content's digest; for any other filter, git's index remembers the file that gave each blob. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "lib/base/file.h"
#include "lib/base/sha.h"
#include "lib/base/text.h"
#include "lib/dbt/base_parts.h"

enum { POINTER_LIMIT = 1024, SHA_256_DIGITS = 64 };

static const char *pointer_digest(struct arena *arena, struct git_bytes bytes)
{
    static const char mark[] = "\noid sha256:";
    if (bytes.length >= POINTER_LIMIT ||
        !text_starts_with(bytes.text, "version https://git-lfs.github.com/spec/"))
        return NULL;
    const char *line = strstr(bytes.text, mark), *digest = line ? line + strlen(mark) : "";
    return strspn(digest, "0123456789abcdef") == SHA_256_DIGITS
               ? arena_strndup(arena, digest, SHA_256_DIGITS)
               : NULL;
}

bool base_follow_pointer(struct git_bytes *bytes, struct arena *arena,
                         const struct dbt_base_git *git)
{
    const char *digest = pointer_digest(arena, *bytes);
    if (!digest)
        return true;
    struct error ignored;
    struct git_bytes content;
    content.text = file_read(&content.length, &ignored, arena,
                             arena_printf(arena, "%s/lfs/objects/%.2s/%.2s/%s", git->common_dir,
                                          digest, digest + 2, digest),
                             BASE_FILE_LIMIT);
    if (content.text)
        *bytes = content;
    return content.text;
}

static const char *stamp(struct arena *arena, const char *id, long long seconds, long nanoseconds,
                         long long size)
{
    return arena_printf(arena, "%s %lld:%ld %lld", id, seconds, nanoseconds, size);
}

/* Each entry is "<mode> <id> <stage>\t<file>", a NUL, and lines of what git saw of the file. */
static void read_index(struct dbt_base_git *git)
{
    struct error ignored;
    struct git_bytes listed;
    git->index_read = true;
    if (GIT(&listed, &ignored, &git->program, "ls-files", "--stage", "--debug", "-z"))
        return;
    for (const char *at = listed.text, *end = at + listed.length; at < end;) {
        const char *id = strchr(at, ' '), *file = strchr(at, '\t'), *seen = at + strlen(at) + 1;
        const char *time = id && file && seen < end ? strstr(seen, "mtime: ") : NULL;
        const char *size = time ? strstr(time, "size: ") : NULL;
        if (!size)
            return;
        char *rest;
        long long seconds = strtoll(time + strlen("mtime: "), &rest, 10);
        map_put(git->arena, &git->indexed, file + 1,
                stamp(git->arena, arena_strndup(git->arena, id + 1, strcspn(id + 1, " ")), seconds,
                      strtol(rest + 1, NULL, 10), strtoll(size + strlen("size: "), NULL, 10)));
        at = size + strcspn(size, "\n") + 1;
    }
}

static bool is_filtered(const struct dbt_base_git *git, const char *file)
{
    struct error ignored;
    struct git_bytes listed;
    if (GIT(&listed, &ignored, &git->program, "check-attr", "filter", "ident",
            "working-tree-encoding", "--", file))
        return false;
    strings lines = text_split(git->arena, listed.text, "\n");
    vec_each (line, &lines)
        if (!text_ends_with(line, ": unspecified") && !text_ends_with(line, ": unset"))
            return true;
    return false;
}

bool base_checks_out_as(struct arena *arena, struct dbt_base_git *git, const char *id,
                        struct git_bytes stored, const char *file)
{
    const char *path = path_join(arena, git->project_dir, file);
    const char *digest = pointer_digest(arena, stored);
    struct stat info;
    if (stat(path, &info) < 0 || !S_ISREG(info.st_mode))
        return false;
    if (digest)
        return text_equal(digest, sha_of_file(arena, SHA_256, "", 0, path));
    if (!git->index_read)
        read_index(git);
    return text_equal(map_get(&git->indexed, file),
                      stamp(arena, id, info.st_mtim.tv_sec, info.st_mtim.tv_nsec, info.st_size)) &&
           is_filtered(git, file);
}
