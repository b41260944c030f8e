#include "state/state.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/project.h"

/* A file system without modes, or another user's file, is no reason to stop. */
static int close_to_others(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)walk;
    if ((kind == FTW_F || kind == FTW_D) && (info->st_mode & 077))
        chmod(path, info->st_mode & 0700);
    return 0;
}

void state_make_private(const char *project_dir)
{
    struct arena *arena = arena_new();
    nftw(path_join(arena, project_dir, DBT_STATE_FOLDER), close_to_others, 16, FTW_PHYS);
    arena_free(arena);
}

static int make_real_folder(struct error *err, const char *path)
{
    struct stat info;
    if (mkdir(path, 0700) < 0 && errno != EEXIST) {
        error_set(err, "cannot create \"%s\": %s", path, strerror(errno));
        return error_hint(err, "Run state lives there, so the project's folder must be writable.");
    }
    if (lstat(path, &info) == 0 && S_ISDIR(info.st_mode))
        return close_to_others(path, &info, FTW_D, NULL);
    error_set(err, "\"%s\" is a link or a file, not a folder", path);
    return error_hint(err, "Remove it; the folder is made again.");
}

const char *state_folder(struct error *err, struct arena *arena, const char *project_dir,
                         const char *below)
{
    const char *folder = path_join(arena, project_dir, DBT_STATE_FOLDER);
    const char *ignore = path_join(arena, folder, ".gitignore");
    if (make_real_folder(err, folder) < 0)
        return NULL;
    /* Two first runs may write it at once; either's copy will do. */
    if (!file_exists(ignore) && file_replace(err, ignore, "*\n", 2) < 0 && !file_exists(ignore))
        return NULL;
    strings names = text_split(arena, below, "/");
    vec_each (name, &names) {
        folder = path_join(arena, folder, name);
        if (make_real_folder(err, folder) < 0)
            return NULL;
    }
    return folder;
}

static void close_lock(void *fd)
{
    close(*(int *)fd);
}

int lock_try(struct error *err, struct arena *arena, const char *path)
{
    int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (fd < 0)
        return error_set(err, "cannot open \"%s\": %s", path, strerror(errno));
    if (flock(fd, LOCK_EX | LOCK_NB) < 0) {
        int cause = errno;
        close(fd);
        if (cause == EWOULDBLOCK)
            return 1;
        return error_set(err, "cannot lock \"%s\": %s", path, strerror(cause));
    }
    dprintf(fd, "%-10d\n", getpid()); /* only for the message below */
    int *held = NEW(arena, int);
    *held = fd;
    arena_defer(arena, close_lock, held);
    return 0;
}

int state_lock(struct error *err, struct arena *arena, const char *project_dir)
{
    const char *folder = state_folder(err, arena, project_dir, "");
    if (!folder)
        return -1;
    const char *path = path_join(arena, folder, "lock");
    int rc = lock_try(err, arena, path);
    if (rc <= 0)
        return rc;
    const char *holder = file_read(NULL, err, arena, path, FILE_LIMIT_SOURCE);
    error_set(err, "another dbt-workflow run (process %ld) is working on \"%s\"",
              holder ? strtol(holder, NULL, 10) : 0, project_dir);
    return error_hint(err, "Wait for it to end, or stop it.");
}
