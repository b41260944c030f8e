/* What the base*.c files share. They compare the base's tree with the disk. */
#pragma once

#include "lib/dbt/base.h"
#include "lib/dbt/git.h"

struct base_entry {
    const char *file; /* from the project's folder */
    const char *id;
    bool is_link; /* a symlink or a submodule */
};
typedef VEC(struct base_entry *) base_entries;

struct dbt_base_git {
    struct arena *arena;
    struct git program;
    const char *project_dir;
    const char *work_dir, *git_dir, *common_dir; /* NULL without a repository */
    const char *commit;                          /* NULL without history */
    bool is_shallow, moves_indexed, index_read;
    base_entries entries; /* every file of the project at the base */
    struct map by_file;
    struct map gone_by_name, gone_by_digest; /* entries that are no longer on disk */
    struct map indexed;                      /* see base_filters.c */
};

/* base_revision.c: finds the repository and the commit, and sets all of `base` but its files. */
int base_find_revision(struct error *err, struct dbt_base *base, const char *ref);

/* base_filters.c: files that git stores in another form than they have on disk. */

/* Whether the file on disk is what checking out this blob gives. */
bool base_checks_out_as(struct arena *arena, struct dbt_base_git *git, const char *id,
                        struct git_bytes stored, const char *file);
/* Replaces a Git LFS pointer by its content. False if that is not on this machine. */
bool base_follow_pointer(struct git_bytes *bytes, struct arena *arena,
                         const struct dbt_base_git *git);

/* base.c */

/* Seeds can be large. */
#define BASE_FILE_LIMIT ((size_t)1 << 30)

/* The file's .orig, else its content at the base. Gives 1 when only an LFS pointer is at hand. */
int base_read(struct git_bytes *bytes, struct error *err, struct arena *arena,
              struct dbt_base_git *git, const char *file);
/* As dbt_base_compare, for any kind of file, and without looking for a move. */
int base_compare_in_place(struct dbt_file_change *change, struct error *err, struct arena *arena,
                          struct dbt_base_git *git, const char *file);
/* The base's file that `file` was moved from, or NULL. */
const char *base_moved_from(struct dbt_base_git *git, const char *file);
