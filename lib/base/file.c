#include "lib/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/text.h"

static int system_error(struct error *err, const char *verb, const char *path)
{
    int cause = errno;
    error_set(err, "cannot %s \"%s\": %s", verb, path, strerror(cause));
    errno = cause;
    return -1;
}

static char *read_open_file(size_t *length, struct error *err, struct arena *arena, int fd,
                            const char *path, size_t limit)
{
    struct stat info;
    if (fstat(fd, &info) < 0 || !S_ISREG(info.st_mode)) {
        error_set(err, "\"%s\" is not a regular file", path);
        errno = EINVAL;
        return NULL;
    }
    size_t size = (size_t)info.st_size, filled = 0;
    if (size > limit) {
        error_set(err, "\"%s\" has %zu bytes, and the limit is %zu", path, size, limit);
        errno = EFBIG;
        return NULL;
    }
    char *bytes = arena_alloc(arena, size + 1);
    for (ssize_t got; filled < size && (got = read(fd, bytes + filled, size - filled));) {
        if (got < 0) {
            system_error(err, "read", path);
            return NULL;
        }
        filled += (size_t)got;
    }
    if (length)
        *length = filled;
    return bytes;
}

char *file_read(size_t *length, struct error *err, struct arena *arena, const char *path,
                size_t limit)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a FIFO must not hang us */
    if (fd < 0) {
        system_error(err, "read", path);
        return NULL;
    }
    char *bytes = read_open_file(length, err, arena, fd, path, limit);
    int cause = errno;
    close(fd);
    errno = cause;
    return bytes;
}

static int fill(int fd, const char *original, const char *bytes, size_t length)
{
    struct stat info;
    if (stat(original, &info) == 0) {
        if (fchown(fd, info.st_uid, info.st_gid) < 0 && errno != EPERM)
            return -1;
        if (fchmod(fd, info.st_mode & 07777) < 0)
            return -1;
    }
    for (size_t done = 0; done < length;) {
        ssize_t written = write(fd, bytes + done, length - done);
        if (written < 0)
            return -1;
        done += (size_t)written;
    }
    return 0;
}

static void sync_folder(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

static int replace(struct error *err, const char *path, const char *bytes, size_t length, bool sync)
{
    struct arena *arena = arena_new();
    const char *folder = path_folder(arena, path);
    /* A fixed name, so that the next write clears what a killed one left. dbt skips dot files. */
    const char *temporary = arena_printf(arena, "%s/.%s.dbt-workflow-tmp", folder, path_name(path));
    unlink(temporary);
    int rc = 0, fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0 || fill(fd, path, bytes, length) < 0 || (sync && fsync(fd) < 0) ||
        rename(temporary, path) < 0) {
        rc = system_error(err, "write", path);
        unlink(temporary);
    } else if (sync) {
        sync_folder(folder);
    }
    if (fd >= 0)
        close(fd);
    arena_free(arena);
    return rc;
}

int file_replace(struct error *err, const char *path, const char *bytes, size_t length)
{
    return replace(err, path, bytes, length, true);
}

int file_replace_unsynced(struct error *err, const char *path, const char *bytes, size_t length)
{
    return replace(err, path, bytes, length, false);
}

bool file_exists(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

int64_t file_written_at(const char *path)
{
    struct stat info;
    return !path || stat(path, &info) < 0 ? 0
                                          : info.st_mtim.tv_sec * SECOND_NS + info.st_mtim.tv_nsec;
}

int64_t file_placed_at(const char *path)
{
    struct stat info;
    return stat(path, &info) < 0 ? 0 : info.st_ctim.tv_sec * SECOND_NS + info.st_ctim.tv_nsec;
}

bool folder_exists(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

int folder_make(struct error *err, const char *path)
{
    if (folder_exists(path))
        return 0;
    struct arena *arena = arena_new();
    const char *parent = path_folder(arena, path);
    int rc = text_equal(parent, path) ? 0 : folder_make(err, parent);
    arena_free(arena);
    if (rc == 0 && mkdir(path, 0777) < 0 && !folder_exists(path))
        rc = system_error(err, "create", path);
    return rc;
}

static void remove_folder(void *path)
{
    path_remove(&(struct error){0}, path);
}

char *folder_make_temporary(struct error *err, struct arena *arena)
{
    const char *parent = getenv("TMPDIR");
    char *path = path_join(arena, parent && *parent ? parent : "/tmp", "dbt-workflow-XXXXXX");
    char *real = mkdtemp(path) ? path_real(arena, path) : NULL;
    if (!real) {
        system_error(err, "create", path);
        error_hint(err, "Point TMPDIR at a folder that you may write to.");
        return NULL;
    }
    arena_defer(arena, remove_folder, real);
    return real;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

int path_remove(struct error *err, const char *path)
{
    if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) < 0 && errno != ENOENT)
        return system_error(err, "remove", path);
    return 0;
}

char *path_join(struct arena *arena, const char *folder, const char *path)
{
    if (path[0] == '/')
        return arena_strdup(arena, path);
    return arena_printf(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", path);
}

char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return arena_strdup(arena, ".");
    return arena_strndup(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_real(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return arena_strdup(arena, realpath(path, real));
}

const char *path_below(const char *folder, const char *path)
{
    if (!text_starts_with(path, folder))
        return NULL;
    const char *rest = path + strlen(folder);
    if (!*rest || text_ends_with(folder, "/"))
        return rest;
    return *rest == '/' ? rest + 1 : NULL;
}

/* The real path of the nearest part that exists, with the rest appended. */
static char *resolve_future_path(struct arena *arena, const char *path)
{
    char *real = path_real(arena, path);
    struct stat info;
    if (real || lstat(path, &info) == 0 || text_equal(path_name(path), ".."))
        return real;
    char *folder = resolve_future_path(arena, path_folder(arena, path));
    return folder ? path_join(arena, folder, path_name(path)) : NULL;
}

char *path_confine(struct error *err, struct arena *arena, const char *real_folder,
                   const char *relative)
{
    char *real = resolve_future_path(arena, path_join(arena, real_folder, relative));
    if (real && path_below(real_folder, real))
        return real;
    error_set(err, "\"%s\" leads outside the project", relative);
    error_hint(err, "Put the file itself in the project, in place of the link.");
    return NULL;
}
