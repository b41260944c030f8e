/* Opens the base revision, and compares single files with it. */
#include <string.h>

#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/base_parts.h"

/* Seeds can be large. */
#define FILE_LIMIT ((size_t)1 << 30)

static void close_repository(void *object)
{
    struct dbt_base_git *git = object;
    git->library->object_free((git_object *)git->tree);
    git->library->object_free((git_object *)git->project_tree);
    git->library->repository_free(git->repository);
}

static int git_failure(struct error *err, const struct dbt_base_git *git, const char *action)
{
    error_format(err, "cannot %s: %s", action, git_library_failure(git->library));
    return error_hint(err, "Check the repository with `git fsck`; a partial clone needs `git fetch "
                           "--refetch --no-filter`.");
}

/* `A...B` means the commit at which they forked, as in git diff. */
static bool resolve(git_oid *commit, const struct dbt_base_git *git, const char *ref)
{
    const struct git_library *lib = git->library;
    git_revspec spec = {0};
    git_object *from = NULL, *to = NULL;
    bool found = lib->revparse(&spec, git->repository, ref) == 0 &&
                 lib->object_peel(&from, spec.from, GIT_OBJECT_COMMIT) == 0;
    if (found)
        *commit = *lib->object_id(from);
    if (found && spec.to)
        found =
            (spec.flags & GIT_REVSPEC_MERGE_BASE) &&
            lib->object_peel(&to, spec.to, GIT_OBJECT_COMMIT) == 0 &&
            lib->merge_base(commit, git->repository, lib->object_id(from), lib->object_id(to)) == 0;
    git_object *objects[] = {spec.from, spec.to, from, to};
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        lib->object_free(objects[i]);
    return found;
}

/* `path` is from the git root. */
static bool find_entry(git_oid *id, git_filemode_t *mode, const struct dbt_base_git *git,
                       const char *path)
{
    git_tree_entry *entry;
    if (!git->tree || git->library->tree_entry_bypath(&entry, git->tree, path) < 0)
        return false;
    *id = *git->library->tree_entry_id(entry);
    *mode = git->library->tree_entry_filemode(entry);
    git->library->tree_entry_free(entry);
    return true;
}

static int open_trees(struct error *err, struct dbt_base *base, const git_oid *commit_id)
{
    struct dbt_base_git *git = base->git;
    const struct git_library *lib = git->library;
    git_object *commit = NULL;
    int rc = lib->object_lookup(&commit, git->repository, commit_id, GIT_OBJECT_COMMIT);
    if (rc == 0)
        rc = lib->object_peel((git_object **)&git->tree, commit, GIT_OBJECT_TREE);
    lib->object_free(commit);
    if (rc < 0)
        return git_failure(err, git, "read the base commit");
    git_oid id = *lib->object_id((git_object *)git->tree);
    git_filemode_t mode = GIT_FILEMODE_TREE;
    if ((*base->root && !find_entry(&id, &mode, git, base->root)) || mode != GIT_FILEMODE_TREE)
        base->missing = "no git history: the project's folder is not in the base commit, so every "
                        "model counts as created";
    else if (lib->object_lookup((git_object **)&git->project_tree, git->repository, &id,
                                GIT_OBJECT_TREE) < 0)
        return git_failure(err, git, "read the project's folder at the base");
    return 0;
}

static int open_revision(struct error *err, struct dbt_base *base, const char *ref)
{
    struct dbt_base_git *git = base->git;
    git_oid commit;
    if (text_equal(ref, "HEAD") && git->library->repository_head_unborn(git->repository) == 1) {
        base->missing = "no git history: there is no commit yet, so every model counts as created";
        return 0;
    }
    if (!resolve(&commit, git, ref)) {
        error_format(err, "--base \"%s\" names no commit of the repository at \"%s\"", ref,
                     git->work_dir);
        return error_hint(err, "Give a branch, tag or commit. In a shallow clone, fetch it first.");
    }
    base->commit = arena_strdup(git->arena, git->library->oid_tostr_s(&commit));
    return open_trees(err, base, &commit);
}

static int open_repository(struct error *err, struct dbt_base *base, const char *ref)
{
    struct dbt_base_git *git = base->git;
    int rc = git->library->repository_open_ext(&git->repository, git->project_dir,
                                               GIT_REPOSITORY_OPEN_CROSS_FS, NULL);
    arena_defer(git->arena, close_repository, git);
    if (rc < 0 && rc != GIT_ENOTFOUND)
        return git_failure(err, git, "open the project's git repository");
    const char *work_dir = rc < 0 ? NULL : git->library->repository_workdir(git->repository);
    git->work_dir = work_dir ? path_real(git->arena, work_dir) : NULL;
    const char *root = git->work_dir ? path_below(git->work_dir, git->project_dir) : NULL;
    if (root) {
        base->root = root;
        return open_revision(err, base, ref);
    }
    git->work_dir = NULL;
    base->missing = "no git history: the project is in no repository, so every model counts as "
                    "created";
    if (text_equal(ref, "HEAD"))
        return 0;
    error_format(err, "--base \"%s\" needs git, and \"%s\" is in no repository", ref,
                 git->project_dir);
    return error_hint(err, "Leave out --base, or run this in a clone.");
}

struct dbt_base *dbt_base_open(struct error *err, struct arena *arena, const char *project_dir,
                               const char *ref)
{
    struct dbt_base *base = NEW(arena, struct dbt_base);
    const char *real = path_real(arena, project_dir);
    base->root = "";
    base->git = NEW(arena, struct dbt_base_git);
    *base->git = (struct dbt_base_git){.arena = arena,
                                       .project_dir = real ? real : project_dir,
                                       .library = git_library_open(err, arena)};
    return base->git->library && open_repository(err, base, ref ? ref : "HEAD") == 0 ? base : NULL;
}

static int list_entry(const char *folder, const git_tree_entry *found, void *payload)
{
    struct dbt_base_git *git = payload;
    const char *name = git->library->tree_entry_name(found);
    git_filemode_t mode = git->library->tree_entry_filemode(found);
    /* git checks no such name out, and neither may we. */
    if (TEXT_IS_ANY(name, ".", "..", ".git") || strchr(name, '/'))
        return 1;
    if (mode == GIT_FILEMODE_TREE)
        return 0;
    struct base_entry *entry = NEW(git->arena, struct base_entry);
    *entry = (struct base_entry){arena_printf(git->arena, "%s%s", folder, name),
                                 *git->library->tree_entry_id(found),
                                 mode == GIT_FILEMODE_LINK || mode == GIT_FILEMODE_COMMIT};
    vec_push(git->arena, &git->entries, entry);
    return 0;
}

const base_entries *base_list(struct error *err, struct dbt_base_git *git)
{
    if (!git->listed && git->project_tree &&
        git->library->tree_walk(git->project_tree, GIT_TREEWALK_PRE, list_entry, git) < 0) {
        git->entries.count = 0;
        git_failure(err, git, "list the files at the base");
        return NULL;
    }
    git->listed = true;
    return &git->entries;
}

/* A symlink is followed as it is now, since git holds only its target's name. */
static bool find_blob(git_oid *id, struct arena *arena, const struct dbt_base_git *git,
                      const char *file)
{
    const char *path = path_join(arena, git->project_dir, file), *real = path_real(arena, path);
    const char *in_repository =
        git->work_dir ? path_below(git->work_dir, real ? real : path) : NULL;
    git_filemode_t mode;
    return in_repository && find_entry(id, &mode, git, in_repository) &&
           (mode == GIT_FILEMODE_BLOB || mode == GIT_FILEMODE_BLOB_EXECUTABLE);
}

static const char *original_of(struct arena *arena, const char *file)
{
    return arena_printf(arena, "%s.orig", file);
}

static bool has_original(struct arena *arena, const struct dbt_base_git *git, const char *file)
{
    return file_exists(path_join(arena, git->project_dir, original_of(arena, file)));
}

int base_read(struct base_bytes *bytes, struct error *err, struct arena *arena,
              struct dbt_base_git *git, const char *file)
{
    *bytes = (struct base_bytes){0};
    if (has_original(arena, git, file)) {
        const char *path = path_confine(err, arena, git->project_dir, original_of(arena, file));
        bytes->text = path ? file_read(&bytes->length, err, arena, path, FILE_LIMIT) : NULL;
        return bytes->text ? 0 : -1;
    }
    git_oid id;
    git_object *blob;
    if (!find_blob(&id, arena, git, file))
        return 0;
    if (git->library->object_lookup(&blob, git->repository, &id, GIT_OBJECT_BLOB) < 0)
        return git_failure(err, git, arena_printf(arena, "read \"%s\" at the base", file));
    bytes->length = (size_t)git->library->blob_rawsize((git_blob *)blob);
    bytes->text =
        arena_strndup(arena, git->library->blob_rawcontent((git_blob *)blob), bytes->length);
    git->library->object_free(blob);
    return 0;
}

const char *dbt_base_text(struct arena *arena, struct dbt_base *base, const char *file)
{
    struct error ignored;
    struct base_bytes bytes;
    base_read(&bytes, &ignored, arena, base->git, file);
    return bytes.text;
}

/* Without a BOM, carriage returns or the last line's end. */
static const char *essence_digest(struct arena *arena, struct base_bytes bytes)
{
    char *kept = arena_alloc(arena, bytes.length + 1);
    size_t length = 0;
    for (size_t i = (size_t)(text_without_bom(bytes.text) - bytes.text); i < bytes.length; i++)
        if (bytes.text[i] != '\r' || bytes.text[i + 1] != '\n')
            kept[length++] = bytes.text[i];
    while (length && kept[length - 1] == '\n')
        length--;
    return digest_hex(arena, kept, length);
}

static const char *disk_digest(struct error *err, struct arena *arena,
                               const struct dbt_base_git *git, const char *file)
{
    struct base_bytes now;
    now.text =
        file_read(&now.length, err, arena, path_join(arena, git->project_dir, file), FILE_LIMIT);
    return now.text ? essence_digest(arena, now) : NULL;
}

/* Compares `change->file` with the base's `old_file`. */
static int compare_with(struct dbt_file_change *change, struct error *err, struct arena *arena,
                        struct dbt_base_git *git, const char *old_file)
{
    struct base_bytes old;
    if (base_read(&old, err, arena, git, old_file) < 0)
        return -1;
    change->old_text = old.text;
    if (!old.text) {
        change->change = DBT_CREATED;
    } else if (!file_exists(path_join(arena, git->project_dir, change->file))) {
        change->change = DBT_DELETED;
    } else {
        const char *now = disk_digest(err, arena, git, change->file);
        if (!now)
            return -1;
        change->change = text_equal(now, essence_digest(arena, old)) ? DBT_UNTOUCHED : DBT_MODIFIED;
    }
    return 0;
}

/* Hashing the file is cheaper than unpacking the blob. */
static bool is_identical(struct arena *arena, const struct dbt_base_git *git, const char *file)
{
    git_oid old, now;
    const char *path = path_join(arena, git->project_dir, file);
    return !has_original(arena, git, file) && find_blob(&old, arena, git, file) &&
           file_exists(path) && git->library->odb_hashfile(&now, path, GIT_OBJECT_BLOB) == 0 &&
           memcmp(old.id, now.id, sizeof old.id) == 0;
}

int base_compare_in_place(struct dbt_file_change *change, struct error *err, struct arena *arena,
                          struct dbt_base_git *git, const char *file)
{
    *change = (struct dbt_file_change){.file = file, .change = DBT_UNTOUCHED};
    if (!is_identical(arena, git, file) && compare_with(change, err, arena, git, file) < 0)
        return -1;
    if (change->change == DBT_UNTOUCHED)
        change->old_text = NULL;
    return 0;
}

static bool is_model_file(const char *file)
{
    return text_ends_with(file, ".sql") || text_ends_with(file, ".py");
}

static void index_gone(struct dbt_base_git *git)
{
    struct error ignored;
    const base_entries *entries = base_list(&ignored, git);
    for (size_t i = 0; entries && i < entries->count; i++) {
        const char *file = entries->items[i]->file;
        struct base_bytes old;
        if (!is_model_file(file) || file_exists(path_join(git->arena, git->project_dir, file)) ||
            base_read(&old, &ignored, git->arena, git, file) < 0 || !old.text)
            continue;
        map_put(git->arena, &git->gone_by_name, path_name(file), file);
        map_put(git->arena, &git->gone_by_digest, essence_digest(git->arena, old), file);
    }
    git->moves_indexed = true;
}

/* A model is its file's name, in whatever folder. Under a new name only the very same text counts:
 * a likeness could pair two unrelated models, and have one "restored" to the other. */
const char *base_moved_from(struct dbt_base_git *git, const char *file)
{
    struct error ignored;
    if (!is_model_file(file))
        return NULL;
    if (!git->moves_indexed)
        index_gone(git);
    const char *namesake = map_get(&git->gone_by_name, path_name(file));
    if (namesake || !git->gone_by_digest.count)
        return namesake;
    const char *digest = disk_digest(&ignored, git->arena, git, file);
    return digest ? map_get(&git->gone_by_digest, digest) : NULL;
}

int dbt_base_compare(struct dbt_file_change *change, struct error *err, struct arena *arena,
                     struct dbt_base *base, const char *file)
{
    if (base_compare_in_place(change, err, arena, base->git, file) < 0)
        return -1;
    change->old_file = change->change == DBT_CREATED ? base_moved_from(base->git, file) : NULL;
    return change->old_file ? compare_with(change, err, arena, base->git, change->old_file) : 0;
}

static bool differs(struct arena *arena, struct dbt_base *base, const char *file)
{
    struct error ignored;
    struct dbt_file_change change;
    return dbt_base_compare(&change, &ignored, arena, base, file) == 0 &&
           change.change != DBT_UNTOUCHED;
}

bool dbt_base_touches(struct arena *arena, struct dbt_base *base, const struct dbt_node *node)
{
    dbt_nodes inlined = dbt_node_inlined(arena, node);
    vec_each (part, &inlined) {
        if (part->is_root && differs(arena, base, part->file))
            return true;
        strings ids = manifest_macros_of(arena, node->manifest, part);
        vec_each (id, &ids) {
            const struct dbt_macro *macro = map_get(&node->manifest->macros_by_id, id);
            if (macro->is_root && differs(arena, base, macro->file))
                return true;
        }
    }
    return false;
}

const char *dbt_change_name(enum dbt_change change)
{
    static const char *const names[] = {"untouched", "modified", "created", "deleted"};
    return names[change];
}
