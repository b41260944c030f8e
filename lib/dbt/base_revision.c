/* Which commit counts as before the change. */
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/base_parts.h"

#define ALL_CREATED ", so every model counts as created"
#define LOCAL "refs/heads/"
#define REMOTE "refs/remotes/"

/* git's exit code for a question whose answer is no. */
enum { GIT_NO = 1 };

static const char *first_line(struct dbt_base_git *git, struct git_bytes output)
{
    return arena_strndup(git->arena, output.text, strcspn(output.text, "\n"));
}

static bool is_in_repository(struct arena *arena, const char *dir)
{
    for (;; dir = path_folder(arena, dir)) {
        const char *path = path_join(arena, dir, ".git");
        if (file_exists(path) || file_exists(path_join(arena, path, "HEAD")))
            return true;
        if (strlen(dir) <= 1)
            return false;
    }
}

/* Leaves `*head` NULL when there is no commit yet. */
static int open_repository(const char **head, struct error *err, struct dbt_base_git *git)
{
    struct arena *arena = git->arena;
    struct git_bytes output;
    int code = GIT(&output, err, &git->program, "rev-parse", "--show-toplevel", "--git-dir",
                   "--git-common-dir", "--is-shallow-repository", "--quiet", "--verify", "HEAD");
    strings lines = text_split(arena, output.text, "\n");
    if (code < 0 || code > GIT_NO || lines.count < (code ? 4 : 5)) {
        if (code >= 0)
            error_format_hint(err, "See what `git status` says there.");
        return error_context(err, "cannot open the project's git repository");
    }
    git->work_dir = path_real(arena, lines.items[0]);
    git->git_dir = path_join(arena, git->project_dir, lines.items[1]);
    git->common_dir = path_join(arena, git->project_dir, lines.items[2]);
    git->is_shallow = text_equal(lines.items[3], "true");
    *head = code ? NULL : lines.items[4];
    return 0;
}

/* The last commit that `tip` shares with any of `others`. Gives git's exit code. */
static int fork_point(const char **commit, struct error *err, struct dbt_base_git *git,
                      const char *tip, const strings *others)
{
    struct git_bytes output;
    strings arguments = {0};
    vec_push(git->arena, &arguments, "merge-base");
    vec_push(git->arena, &arguments, tip);
    vec_push_all(git->arena, &arguments, others);
    int code = git_run(&output, err, &git->program, &arguments);
    *commit = code ? NULL : first_line(git, output);
    return code;
}

/* During a merge the working tree holds the other side's changes too, as the commit will. */
static int fork_of_tree(const char **commit, struct error *err, struct dbt_base_git *git,
                        const strings *others)
{
    struct error ignored;
    struct git_bytes output;
    const char *merged;
    int code = fork_point(commit, err, git, "HEAD", others);
    if (code == 0 && file_exists(path_join(git->arena, git->git_dir, "MERGE_HEAD")) &&
        fork_point(&merged, &ignored, git, "MERGE_HEAD", others) == 0 &&
        GIT(&output, &ignored, &git->program, "merge-base", "--is-ancestor", *commit, merged) == 0)
        *commit = merged;
    return code;
}

/* A shallow clone hides a commit's parents from git's walks, but the commit still names them. */
static bool is_parent_of_head(struct dbt_base_git *git, const char *commit)
{
    struct error ignored;
    struct git_bytes output;
    if (GIT(&output, &ignored, &git->program, "cat-file", "commit", "HEAD"))
        return false;
    const char *line = strstr(output.text, arena_printf(git->arena, "\nparent %s\n", commit));
    return line && line < strstr(output.text, "\nauthor ");
}

static const char *commit_named(struct dbt_base_git *git, const char *ref)
{
    struct error ignored;
    struct git_bytes output;
    return GIT(&output, &ignored, &git->program, "rev-list", "--max-count=1", ref, "--")
               ? NULL
               : first_line(git, output);
}

static int use_unrelated(struct error *err, struct dbt_base *base, const char *ref)
{
    struct dbt_base_git *git = base->git;
    base->commit = commit_named(git, ref);
    if (base->commit && !git->is_shallow)
        base->note = arena_printf(git->arena,
                                  "%s shares no history with HEAD, so it is itself the base", ref);
    else if (!base->commit || !is_parent_of_head(git, base->commit)) {
        error_format(err, "this shallow clone does not reach back to where HEAD left \"%s\"", ref);
        return error_hint(err, "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.");
    }
    return 0;
}

/* `A...B` means the commit at which those two forked, as in git diff. */
static int use_given(struct error *err, struct dbt_base *base, const char *ref, const char *head)
{
    struct dbt_base_git *git = base->git;
    const char *dots = strstr(ref, "..."), *tip = dots && dots[3] ? dots + 3 : NULL;
    const char *other = dots == ref ? "HEAD"
                        : dots      ? arena_strndup(git->arena, ref, (size_t)(dots - ref))
                                    : ref;
    strings others = {&other, 1, 0};
    base->name = ref;
    if (text_equal(ref, "HEAD")) {
        base->commit = head;
        return 0;
    }
    if (*other != '-' && (!tip || *tip != '-')) {
        int code = tip ? fork_point(&base->commit, err, git, tip, &others)
                       : fork_of_tree(&base->commit, err, git, &others);
        if (code <= 0)
            return code;
        if (code == GIT_NO || (!head && !tip && commit_named(git, other)))
            return use_unrelated(err, base, other);
    }
    error_format(err, "--base \"%s\" names no commit of the repository at \"%s\"", ref,
                 git->work_dir);
    return error_hint(err, "Give a branch, tag or commit. In a shallow clone, fetch it first.");
}

struct branches {
    struct map commits, targets; /* by the ref's full name */
    strings remotes;             /* those that a team's default branch comes from */
    const char *current;
};

static int list_branches(struct branches *branches, struct error *err, struct dbt_base_git *git,
                         const char *name)
{
    struct arena *arena = git->arena;
    struct git_bytes output;
    if (GIT(&output, err, &git->program, "for-each-ref",
            "--format=%(HEAD)%(objectname) %(refname) %(symref)", REMOTE "*/HEAD", LOCAL "main",
            LOCAL "master", REMOTE "*/main", REMOTE "*/master", LOCAL "trunk", REMOTE "*/trunk",
            LOCAL "develop", REMOTE "*/develop", arena_printf(arena, LOCAL "%s", name),
            arena_printf(arena, REMOTE "*/%s", name)))
        return error_context(err, "cannot list the repository's branches");
    *branches = (struct branches){0};
    strings lines = text_split(arena, output.text, "\n");
    vec_each (line, &lines) {
        strings words = text_split(arena, line + 1, " ");
        if (words.count < 2)
            continue;
        const char *ref = words.items[1];
        map_put(arena, &branches->commits, ref, words.items[0]);
        if (words.count > 2)
            map_put(arena, &branches->targets, ref, words.items[2]);
        if (*line == '*')
            branches->current = ref;
        if (text_starts_with(ref, REMOTE))
            strings_add_once(
                arena, &branches->remotes,
                arena_strndup(arena, ref + strlen(REMOTE), strcspn(ref + strlen(REMOTE), "/")));
    }
    /* Beside origin, a remote may be one that work in progress is deployed to. */
    if (strings_has(&branches->remotes, "origin")) {
        branches->remotes = (strings){0};
        vec_push(arena, &branches->remotes, "origin");
        vec_push(arena, &branches->remotes, "upstream");
    }
    return 0;
}

/* Where the branch is, here and on the remotes. What is checked out is the change, not its base. */
static strings tips_of(struct arena *arena, const struct branches *branches, const char *name)
{
    strings tips = {0};
    const char *local = arena_printf(arena, LOCAL "%s", name);
    if (map_get(&branches->commits, local) && !text_equal(local, branches->current))
        vec_push(arena, &tips, map_get(&branches->commits, local));
    vec_each (remote, &branches->remotes) {
        const char *commit =
            map_get(&branches->commits, arena_printf(arena, REMOTE "%s/%s", remote, name));
        if (commit)
            strings_add_once(arena, &tips, commit);
    }
    return tips;
}

static bool has_branch(struct arena *arena, const struct branches *branches, const char *name)
{
    return map_get(&branches->commits, arena_printf(arena, LOCAL "%s", name)) ||
           tips_of(arena, branches, name).count;
}

static const char *default_branch(struct dbt_base_git *git, const struct branches *branches)
{
    struct arena *arena = git->arena;
    vec_each (remote, &branches->remotes) {
        const char *prefix = arena_printf(arena, REMOTE "%s/", remote);
        const char *target = map_get(&branches->targets, arena_printf(arena, "%sHEAD", prefix));
        if (target && text_starts_with(target, prefix))
            return target + strlen(prefix);
    }
    static const char *const usual[] = {"main", "master", "trunk", "develop"};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (has_branch(arena, branches, usual[i]))
            return usual[i];
    struct error ignored;
    struct git_bytes output;
    return GIT(&output, &ignored, &git->program, "config", "--get", "init.defaultBranch")
               ? NULL
               : first_line(git, output);
}

static int settle_for_head(struct dbt_base *base, const char *reason)
{
    bool is_shallow = base->git->is_shallow;
    base->note = arena_printf(
        base->git->arena, "%s, so only what is not committed counts as the change; %s",
        is_shallow ? "this shallow clone does not show where HEAD left the default branch" : reason,
        is_shallow ? "fetch that branch with --unshallow" : "--base names an earlier revision");
    return 0;
}

static int use_default(struct error *err, struct dbt_base *base, const char *head)
{
    struct dbt_base_git *git = base->git;
    struct branches branches;
    base->commit = head;
    base->name = "HEAD";
    if (list_branches(&branches, err, git, "main") < 0)
        return -1;
    const char *name = default_branch(git, &branches), *fork = NULL;
    if (name && !text_equal(name, "main") && !text_equal(name, "master") &&
        list_branches(&branches, err, git, name) < 0)
        return -1;
    if (!name || !has_branch(git->arena, &branches, name))
        return settle_for_head(base, "the repository has no default branch");
    strings tips = tips_of(git->arena, &branches, name);
    if (!tips.count || strings_has(&tips, head))
        return 0;
    int code = fork_of_tree(&fork, err, git, &tips);
    if (code < 0 || code > GIT_NO)
        return error_context(err, "cannot find where HEAD left %s", name);
    vec_each (tip, &tips)
        if (!fork && git->is_shallow && is_parent_of_head(git, tip))
            fork = tip;
    if (!fork)
        return settle_for_head(base, "HEAD shares no history with the default branch");
    bool is_on_it = text_equal(branches.current, arena_printf(git->arena, LOCAL "%s", name));
    base->commit = fork;
    base->name = is_on_it ? arena_printf(git->arena, "the remote's %s", name) : name;
    return 0;
}

int base_find_revision(struct error *err, struct dbt_base *base, const char *ref)
{
    struct dbt_base_git *git = base->git;
    const char *head = NULL;
    bool needs_history = ref && !text_equal(ref, "HEAD");
    if (is_in_repository(git->arena, git->project_dir) && open_repository(&head, err, git) < 0)
        return -1;
    const char *root = git->work_dir ? path_below(git->work_dir, git->project_dir) : NULL;
    if (!root) {
        git->work_dir = NULL;
        base->missing = "no git history: the project is in no repository" ALL_CREATED;
        if (!needs_history)
            return 0;
        error_format(err, "--base \"%s\" needs git, and \"%s\" is in no repository", ref,
                     git->project_dir);
        return error_hint(err, "Leave out --base, or run this in a clone.");
    }
    base->root = root;
    if (head || needs_history)
        return ref ? use_given(err, base, ref, head) : use_default(err, base, head);
    base->missing = "no git history: there is no commit yet" ALL_CREATED;
    return 0;
}
