#include "lib/dbt/git.h"

#include <dlfcn.h>

#define QUOTE(text) #text
#define SONAME(major, minor) "libgit2.so." QUOTE(major) "." QUOTE(minor)

static void shut_down(void *library)
{
    ((const struct git_library *)library)->libgit2_shutdown();
}

static void configure(const struct git_library *git)
{
    /* None of these changes how commits, trees and blobs are stored. */
    static const char *const extensions[] = {"worktreeconfig", "partialclone", "preciousobjects",
                                             "relativeworktrees"};
    git->libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, COUNT_OF(extensions));
    /* A CI container seldom owns its checkout. git refuses one because its settings can run
     * programs, and libgit2 runs none. */
    git->libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
    /* Else a folder of many models is parsed again for each of them. */
    git->libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, (size_t)16 << 20);
}

const struct git_library *git_library_open(struct error *err, struct arena *arena)
{
    struct git_library *git = NEW(arena, struct git_library);
    void *handle = dlopen(SONAME(LIBGIT2_VER_MAJOR, LIBGIT2_VER_MINOR), RTLD_LAZY | RTLD_LOCAL);
    const struct {
        void **slot;
        const char *name;
    } symbols[] = {
#define GIT_SYMBOL(name) {(void **)&git->name, "git_" #name},
        GIT_FUNCTIONS(GIT_SYMBOL)
#undef GIT_SYMBOL
    };
    for (size_t i = 0; handle && i < COUNT_OF(symbols); i++)
        if (!(*symbols[i].slot = dlsym(handle, symbols[i].name)))
            handle = NULL;
    if (!handle) {
        error_format(err, "cannot load libgit2: %s", dlerror());
        error_format_hint(err, "Install libgit2 %d.%d.", LIBGIT2_VER_MAJOR, LIBGIT2_VER_MINOR);
        return NULL;
    }
    if (git->libgit2_init() < 0) {
        error_format(err, "cannot start libgit2: %s", git_library_failure(git));
        return NULL;
    }
    arena_defer(arena, shut_down, git);
    configure(git);
    return git;
}

const char *git_library_failure(const struct git_library *git)
{
    const git_error *last = git->error_last();
    return last && last->message ? last->message : "unknown failure";
}
