/* What base.c and base_files.c share. Neither reads git's index, of which libgit2 knows only some
 * formats: they compare the base's tree with the disk. */
#pragma once

#include "lib/dbt/base.h"
#include "lib/dbt/git.h"

struct base_entry {
    const char *file; /* from the project's folder */
    git_oid id;
    bool is_link; /* a symlink or a submodule */
};
typedef VEC(struct base_entry *) base_entries;

struct dbt_base_git {
    struct arena *arena;
    const char *project_dir, *work_dir;
    const struct git_library *library;
    git_repository *repository;    /* NULL without one */
    git_tree *tree, *project_tree; /* NULL without history */
    bool listed, moves_indexed;
    base_entries entries;
    struct map gone_by_name, gone_by_digest; /* entries that are no longer on disk */
};

struct base_bytes {
    const char *text; /* NULL when there is no such file */
    size_t length;
};

/* Every file of the project at the base. */
const base_entries *base_list(struct error *err, struct dbt_base_git *git);
/* The file's .orig, else its content at the base. */
int base_read(struct base_bytes *bytes, struct error *err, struct arena *arena,
              struct dbt_base_git *git, const char *file);
/* As dbt_base_compare, for any kind of file, and without looking for a move. */
int base_compare_in_place(struct dbt_file_change *change, struct error *err, struct arena *arena,
                          struct dbt_base_git *git, const char *file);
/* The base's file that `file` was moved from, or NULL. */
const char *base_moved_from(struct dbt_base_git *git, const char *file);
