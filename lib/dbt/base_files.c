/* The whole project against the base: what differs, and a copy of what was. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/text.h"
#include "lib/dbt/base_parts.h"
#include "lib/dbt/project.h"

struct listing {
    struct arena *arena;
    const struct dbt_base *base;
    struct map seen;
    strings files;
};

static bool is_ignored(const struct listing *listing, const char *path)
{
    const struct dbt_base_git *git = listing->base->git;
    int ignored = 0;
    if (git->project_tree)
        git->library->ignore_path_is_ignored(
            &ignored, git->repository,
            path_below(git->work_dir, path_join(listing->arena, git->project_dir, path)));
    return ignored;
}

static void list_folder(struct listing *listing, const char *prefix)
{
    struct arena *arena = listing->arena;
    const char *project_dir = listing->base->git->project_dir;
    strings names = folder_list(arena, path_join(arena, project_dir, prefix));
    vec_each (name, &names) {
        const char *file = arena_printf(arena, "%s%s", prefix, name);
        struct stat info;
        if (TEXT_IS_ANY(name, ".git", DBT_STATE_FOLDER) || map_get(&listing->seen, file) ||
            text_ends_with(file, ".orig") ||
            lstat(path_join(arena, project_dir, file), &info) < 0 || is_ignored(listing, file))
            continue;
        if (S_ISDIR(info.st_mode))
            list_folder(listing, arena_printf(arena, "%s/", file));
        else if (S_ISREG(info.st_mode))
            vec_push(arena, &listing->files, file);
    }
}

/* The regular files of the base and of the disk, sorted. */
static int list_files(strings *files, struct error *err, struct arena *arena,
                      const struct dbt_base *base)
{
    struct listing listing = {.arena = arena, .base = base};
    const base_entries *entries = base_list(err, base->git);
    if (!entries)
        return -1;
    vec_each (entry, entries) {
        map_put(arena, &listing.seen, entry->file, entry);
        if (!entry->is_link && !text_ends_with(entry->file, ".orig"))
            vec_push(arena, &listing.files, entry->file);
    }
    list_folder(&listing, "");
    strings_sort(&listing.files);
    *files = listing.files;
    return 0;
}

int dbt_base_changes(dbt_file_changes *changes, struct error *err, struct arena *arena,
                     struct dbt_base *base)
{
    strings files;
    *changes = (dbt_file_changes){0};
    if (list_files(&files, err, arena, base) < 0)
        return -1;
    vec_each (file, &files) {
        struct arena *scratch = arena_new();
        struct dbt_file_change change;
        int rc = base_compare_in_place(&change, err, scratch, base->git, file);
        arena_free(scratch);
        if (rc < 0)
            return -1;
        change.old_text = NULL;
        change.old_file = change.change == DBT_CREATED ? base_moved_from(base->git, file) : NULL;
        if (change.change != DBT_UNTOUCHED)
            vec_push(arena, changes, change);
    }
    return 0;
}

static int export_file(struct error *err, struct arena *arena, struct dbt_base *base,
                       const char *folder, const char *file)
{
    struct base_bytes bytes;
    if (base_read(&bytes, err, arena, base->git, file) < 0)
        return -1;
    if (!bytes.text)
        return 0;
    const char *path = path_join(arena, folder, file);
    if (folder_make(err, path_folder(arena, path)) < 0)
        return -1;
    return file_replace_unsynced(err, path, bytes.text, bytes.length);
}

/* A link leads where it leads today, but into the copy if that is inside the project. */
static int export_link(struct error *err, struct arena *arena, const struct dbt_base *base,
                       const char *folder, const char *file)
{
    const char *project_dir = base->git->project_dir;
    const char *real = path_real(arena, path_join(arena, project_dir, file));
    if (!real)
        return 0;
    const char *inside = path_below(project_dir, real), *path = path_join(arena, folder, file);
    const char *parent = path_confine(err, arena, folder, path_folder(arena, file));
    if (!parent || folder_make(err, parent) < 0)
        return -1;
    bool redirected = inside && !text_equal(inside, file);
    if (symlink(redirected ? path_join(arena, folder, inside) : real, path) < 0 && errno != EEXIST)
        return error_set(err, "cannot write \"%s\": %s", path, strerror(errno));
    return 0;
}

int dbt_base_export(struct error *err, struct arena *arena, struct dbt_base *base,
                    const char *folder)
{
    strings files;
    if (list_files(&files, err, arena, base) < 0 || folder_make(err, folder) < 0)
        return -1;
    folder = path_real(arena, folder);
    vec_each (file, &files) {
        struct arena *scratch = arena_new();
        int rc = export_file(err, scratch, base, folder, file);
        arena_free(scratch);
        if (rc < 0)
            return -1;
    }
    /* Links come last, so that no file is written through one. */
    vec_each (entry, &base->git->entries)
        if (entry->is_link && export_link(err, arena, base, folder, entry->file) < 0)
            return -1;
    return 0;
}
