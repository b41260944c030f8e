/* libgit2, loaded on first use. Linked in, it and its TLS, SSH and Kerberos libraries would add 3
 * ms to the start of every worker and gateway, which never read git. */
#pragma once

#include <git2.h>

#include "lib/base/error.h"

/* clang-format off */
#define GIT_FUNCTIONS(F)                                                                           \
    F(libgit2_init) F(libgit2_shutdown) F(libgit2_opts) F(error_last)                              \
    F(repository_open_ext) F(repository_free) F(repository_workdir) F(repository_head_unborn)      \
    F(revparse) F(merge_base) F(object_lookup) F(object_peel) F(object_id) F(object_free)          \
    F(oid_tostr_s) F(odb_hashfile) F(tree_walk) F(tree_entry_bypath) F(tree_entry_free)            \
    F(tree_entry_id) F(tree_entry_name) F(tree_entry_filemode)                                     \
    F(blob_rawcontent) F(blob_rawsize) F(ignore_path_is_ignored)
/* clang-format on */

struct git_library {
#define GIT_MEMBER(name) __typeof__(git_##name) *(name);
    GIT_FUNCTIONS(GIT_MEMBER)
#undef GIT_MEMBER
};

/* Initialised until the arena is freed. */
const struct git_library *git_library_open(struct error *err, struct arena *arena);
/* The reason for libgit2's last failure. */
const char *git_library_failure(const struct git_library *git);
