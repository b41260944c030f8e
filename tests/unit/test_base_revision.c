#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/buf.h"
#include "lib/dbt/base.h"
#include "tests/unit/scratch.h"

/* libgit2 1.5 leaks its regular expressions' match data when it opens a repository of format 1. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libpcre2-8";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void shell(struct arena *arena, const char *dir, const char *script)
{
    char *line = arena_printf(arena,
                              "git() { command git -c user.name=test -c user.email=test@example.com"
                              " \"$@\"; }; set -e; cd %s; %s",
                              dir, script);
    char *arguments[] = {"sh", "-c", line, NULL};
    pid_t pid;
    int status = -1;
    EXPECT(posix_spawnp(&pid, "sh", NULL, NULL, arguments, environ) == 0 &&
           waitpid(pid, &status, 0) == pid && status == 0);
}

/* A project two folders below the git root. */
static const char *new_repository(struct arena *arena)
{
    const char *root = scratch_folder(arena);
    shell(arena, root,
          "git init -q -b main; mkdir -p a/p/m shared; echo shared > shared/s.sql; cd a/p;"
          "for n in same edited crlf gone moved renamed; do echo \"$n\" > m/$n.sql; done;"
          "ln -s ../../shared linked; printf 'target/\\n*.orig\\n' > .gitignore;"
          "git add -A :/; git commit -qm one");
    return path_join(arena, root, "a/p");
}

static const char *compare(struct arena *arena, const char *dir, const char *ref, const char *file)
{
    struct error err;
    struct dbt_file_change change;
    struct dbt_base *base = dbt_base_open(&err, arena, dir, ref);
    if (!base || dbt_base_compare(&change, &err, arena, base, file) < 0)
        return arena_strdup(arena, err.message);
    return text_trim(arena, arena_printf(arena, "%s %s", dbt_change_name(change.change),
                                         change.old_text ? change.old_text : ""));
}

static const char changes[] =
    "echo more >> m/edited.sql; printf '\\357\\273\\277crlf\\r\\n' > m/crlf.sql; rm m/gone.sql;"
    "mkdir m/sub target; mv m/moved.sql m/sub; echo more >> m/sub/moved.sql;"
    "mv m/renamed.sql m/other.sql; echo new > m/new.sql; echo x > target/x; echo x > ../outside";

static void each_file_is_classed(struct arena *arena)
{
    const char *dir = new_repository(arena);
    shell(arena, dir, changes);
    EXPECT_TEXT(compare(arena, dir, NULL, "m/same.sql"), "untouched");
    EXPECT_TEXT(compare(arena, dir, NULL, "m/crlf.sql"), "untouched");
    EXPECT_TEXT(compare(arena, dir, NULL, "linked/s.sql"), "untouched");
    EXPECT_TEXT(compare(arena, dir, NULL, "m/edited.sql"), "modified edited");
    EXPECT_TEXT(compare(arena, dir, NULL, "m/gone.sql"), "deleted gone");
    EXPECT_TEXT(compare(arena, dir, NULL, "m/new.sql"), "created");
    EXPECT_TEXT(compare(arena, dir, NULL, "m/sub/moved.sql"), "modified moved");
    EXPECT_TEXT(compare(arena, dir, NULL, "m/other.sql"), "untouched renamed");
    shell(arena, dir, "echo before > m/same.sql.orig; ln -s ../../outside m/new.sql.orig");
    EXPECT_TEXT(compare(arena, dir, NULL, "m/same.sql"), "modified before");
    EXPECT_WITHIN(compare(arena, dir, NULL, "m/new.sql"), "leads outside the project");
}

static void changes_are_listed_and_the_base_exported(struct arena *arena)
{
    struct error err;
    const char *dir = new_repository(arena), *copy = scratch_folder(arena);
    shell(arena, dir, changes);
    shell(arena, dir, "echo before > m/same.sql.orig");
    struct dbt_base *base = dbt_base_open(&err, arena, dir, NULL);
    dbt_file_changes list;
    REQUIRE(base && dbt_base_changes(&list, &err, arena, base) == 0);
    struct buf text = buf_new(arena);
    vec_each (change, &list)
        buf_printf(&text, "%c:%s ", *dbt_change_name(change.change), change.file);
    EXPECT_TEXT(text.text, "m:m/edited.sql d:m/gone.sql d:m/moved.sql c:m/new.sql c:m/other.sql "
                           "d:m/renamed.sql m:m/same.sql c:m/sub/moved.sql ");
    EXPECT_TEXT(base->root, "a/p");
    REQUIRE(dbt_base_export(&err, arena, base, copy) == 0);
    shell(arena, copy,
          "test \"$(echo $(cat m/* linked/*))\" = 'crlf edited gone moved renamed before shared'");
}

static void any_revision_serves_in_any_worktree(struct arena *arena)
{
    const char *dir = new_repository(arena), *tree = path_join(arena, dir, "../../w/a/p");
    shell(arena, dir,
          "git tag -a v1 -m v1; git worktree add -q ../../w; echo main > m/same.sql;"
          "git commit -qam two; git config core.repositoryformatversion 1;"
          "git config extensions.worktreeConfig true");
    EXPECT_TEXT(compare(arena, dir, "v1", "m/same.sql"), "modified same");
    EXPECT_TEXT(compare(arena, dir, "HEAD~1", "m/same.sql"), "modified same");
    EXPECT_TEXT(compare(arena, tree, NULL, "m/same.sql"), "untouched");
    EXPECT_TEXT(compare(arena, tree, "main", "m/same.sql"), "modified main");
    EXPECT_TEXT(compare(arena, tree, "main...HEAD", "m/same.sql"), "untouched");
    EXPECT_WITHIN(compare(arena, dir, "mian", "m/same.sql"), "\"mian\" names no commit");
}

static void without_history_everything_is_created(struct arena *arena)
{
    const char *const steps[][2] = {
        {"mkdir p; echo a > p/a.sql", "no repository"},
        {"git init -q", "no commit yet"},
        {"git commit -q --allow-empty -m one", "not in the base commit"},
    };
    const char *root = scratch_folder(arena), *dir = path_join(arena, root, "p");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        struct error err;
        shell(arena, root, steps[i][0]);
        const struct dbt_base *base = dbt_base_open(&err, arena, dir, NULL);
        EXPECT_WITHIN(base ? base->missing : err.message, steps[i][1]);
        EXPECT_TEXT(compare(arena, dir, NULL, "a.sql"), "created");
        EXPECT_WITHIN(compare(arena, dir, "trunk", "a.sql"), "--base \"trunk\"");
    }
}

int main(void)
{
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    RUN(each_file_is_classed);
    RUN(changes_are_listed_and_the_base_exported);
    RUN(any_revision_serves_in_any_worktree);
    RUN(without_history_everything_is_created);
    return unit_finish();
}
