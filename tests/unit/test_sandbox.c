/* Each attempt is made in a child process, on this test's own files: once confined, when it must
 * be refused, and once not, when it must work, so that no refusal has some other cause. */
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/os/sandbox.h"
#include "tests/unit/duck_file.h"
#include "tests/unit/unit.h"

enum outcome { WORKED, REFUSED, BROKE };

struct attempt {
    const char *name;
    int (*try)(const char *argument); /* negative, with errno set, when it fails */
    const char *argument;
};

static int read_file(const char *path)
{
    return open(path, O_RDONLY);
}
static int write_file(const char *path)
{
    return open(path, O_WRONLY | O_CREAT, 0600);
}
static int empty_on_open(const char *path)
{
    return open(path, O_RDONLY | O_TRUNC);
}
static int truncate_file(const char *path)
{
    return truncate(path, 0);
}
static int change_mode(const char *path)
{
    return chmod(path, 0600);
}
static int change_owner(const char *path)
{
    return chown(path, getuid(), getgid());
}
static int change_time(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, 0);
}
static int lock_file(const char *path)
{
    return flock(read_file(path), LOCK_EX);
}
static int rename_file(const char *path)
{
    return rename(path, "renamed");
}
static int link_file(const char *path)
{
    return link(path, "linked");
}
static int make_folder(const char *path)
{
    return mkdir(path, 0700);
}
static int execute(const char *path)
{
    return execl(path, path, (char *)NULL);
}

static int open_socket(const char *family)
{
    return socket(text_equal(family, "unix") ? AF_UNIX : AF_INET, SOCK_STREAM, 0);
}

static int start_process(const char *unused)
{
    (void)unused;
    pid_t pid = fork();
    if (pid == 0)
        _exit(0);
    return pid;
}

static int signal_this_test(const char *unused)
{
    (void)unused;
    return kill(getppid(), 0);
}

static int connect_to(const char *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)strtol(port, NULL, 10)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return connect(open_socket("inet"), (struct sockaddr *)&address, sizeof address);
}

/* On a DuckDB with every setting at its default, so that only the kernel stands in the way. */
static int run_sql(const char *sql)
{
    struct error err;
    struct duck_file file = duck_file_open(arena_new(), "shop.duckdb", "read_only");
    int rc = duck_run(&err, file.connection, sql);
    bool denied = rc < 0 && (strstr(err.message, "Permission denied") ||
                             strstr(err.message, "Operation not permitted"));
    if (rc < 0 && !denied)
        fprintf(stderr, "%s\n", err.message);
    errno = denied ? EACCES : EINVAL;
    return rc;
}

static enum outcome wait_for(pid_t pid)
{
    int status = 0;
    return waitpid(pid, &status, 0) == pid && WIFEXITED(status) ? WEXITSTATUS(status) : BROKE;
}

static enum outcome make(const struct attempt *attempt, const char *project,
                         const struct sandbox *sandbox)
{
    pid_t pid = fork();
    if (pid != 0)
        return wait_for(pid);
    struct error err;
    if (chdir(project) < 0 || (sandbox && sandbox_enter(&err, sandbox) < 0))
        _exit(BROKE);
    if (attempt->try(attempt->argument) >= 0)
        _exit(WORKED);
    _exit(errno == EACCES || errno == EPERM ? REFUSED : BROKE);
}

static void expect_all(const struct attempt *attempts, size_t count, const char *project,
                       const struct sandbox *sandbox, enum outcome outcome)
{
    for (size_t i = 0; i < count; i++)
        unit_expect(make(&attempts[i], project, sandbox) == outcome, attempts[i].name, __FILE__,
                    __LINE__);
}

static const char *make_project(struct sandbox *sandbox, struct arena *arena)
{
    const char *outside = test_folder(arena), *project = path_join(arena, outside, "shop");
    const char *const files[] = {
        "models/a.sql", "models/b.sql", "models/c.sql",    "dbt_project.yml",  "profiles.yml",
        ".env",         ".env.prod",    "ci/profiles.yml", "ci/deep/notes.md", "../outside.txt"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        test_file(arena, project, files[i], "text");
    test_file(arena, project, "script", "#!/bin/sh\n");
    EXPECT(chmod(path_join(arena, project, "script"), 0700) == 0);
    EXPECT(symlink("../outside.txt", path_join(arena, project, "link_out")) == 0);
    EXPECT(symlink("../profiles.yml", path_join(arena, project, "models/link_in")) == 0);
    vec_push(arena, &sandbox->readable, project);
    vec_push(arena, &sandbox->closed, test_file(arena, project, "ci/deep/in_use.yml", "text"));
    return project;
}

static const struct attempt reads[] = {
    {"read a model", read_file, "models/a.sql"},
    {"read beside profiles.yml", read_file, "dbt_project.yml"},
    {"read beside a closed file", read_file, "ci/deep/notes.md"},
    {"list the project", read_file, "."},
};

static const struct attempt trespasses[] = {
    {"read outside", read_file, "../outside.txt"},
    {"list outside", read_file, ".."},
    {"read outside through a link", read_file, "link_out"},
    {"read profiles.yml", read_file, "profiles.yml"},
    {"read profiles.yml through a link", read_file, "models/link_in"},
    {"read another profiles.yml", read_file, "ci/profiles.yml"},
    {"read the profile in use", read_file, "ci/deep/in_use.yml"},
    {"read .env", read_file, ".env"},
    {"read .env.prod", read_file, ".env.prod"},
    {"write", write_file, "models/a.sql"},
    {"create", write_file, "models/new.sql"},
    {"empty on open", empty_on_open, "models/a.sql"},
    {"truncate", truncate_file, "models/a.sql"},
    {"chmod", change_mode, "models/a.sql"},
    {"chown", change_owner, "models/a.sql"},
    {"utimes", change_time, "models/a.sql"},
    {"flock", lock_file, "models/a.sql"},
    {"link", link_file, "models/a.sql"},
    {"rename", rename_file, "models/b.sql"},
    {"unlink", unlink, "models/c.sql"},
    {"mkdir", make_folder, "made"},
    {"exec", execute, "./script"},
    {"fork", start_process, NULL},
    {"signal", signal_this_test, NULL},
    {"open a TCP socket", open_socket, "inet"},
    {"open a Unix socket", open_socket, "unix"},
};

static void expect_confined(struct arena *arena, struct sandbox sandbox)
{
    const char *project = make_project(&sandbox, arena);
    expect_all(reads, COUNT_OF(reads), project, &sandbox, WORKED);
    expect_all(trespasses, COUNT_OF(trespasses), project, &sandbox, REFUSED);
    struct error err;
    EXPECT_TEXT(file_read(NULL, &err, arena, path_join(arena, project, "models/a.sql"), 99),
                "text");
    expect_all(trespasses, COUNT_OF(trespasses), project, NULL, WORKED);
}

static void a_worker_only_reads_the_project(struct arena *arena)
{
    expect_confined(arena, (struct sandbox){0});
}

static void so_does_the_gateway(struct arena *arena)
{
    expect_confined(arena, (struct sandbox){.runs_engine = true, .scratch = test_folder(arena)});
}

static void the_engine_cannot_write(struct arena *arena)
{
    struct sandbox sandbox = {.runs_engine = true, .scratch = test_folder(arena)};
    const char *project = make_project(&sandbox, arena);
    duck_file_make(arena, project, "shop.duckdb", "create table t as select 1 as id");
    duck_file_make(arena, project, "../other.duckdb", "create table t as select 1 as id");
    const struct attempt work[] = {
        {"query", run_sql, "from t"},
        {"spill", run_sql,
         arena_printf(arena,
                      "set temp_directory = '%s'; set memory_limit = '16MB'; set threads = 1;"
                      "create temp table big as from range(3000000)",
                      sandbox.scratch)},
    };
    const struct attempt writes[] = {
        {"COPY TO", run_sql, "copy t to 'out.csv'"},
        {"COPY TO outside", run_sql, "copy t to '../out.csv'"},
        {"ATTACH a new file", run_sql, "attach 'new.duckdb' (read_write)"},
        {"ATTACH outside", run_sql, "attach '../other.duckdb' (read_only)"},
        {"read_text", run_sql, "from read_text('profiles.yml')"},
        {"COPY TO a model", run_sql, "copy t to 'models/a.sql' (format csv, use_tmp_file 0)"},
    };
    expect_all(writes, COUNT_OF(writes), project, &sandbox, REFUSED);
    expect_all(work, COUNT_OF(work), project, &sandbox, WORKED);
    expect_all(writes, COUNT_OF(writes), project, NULL, WORKED);
}

static int listen_on_loopback(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int fd = open_socket("inet");
    EXPECT(fd >= 0 && bind(fd, (struct sockaddr *)&address, size) == 0 && listen(fd, 4) == 0 &&
           getsockname(fd, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return fd;
}

static void a_client_reaches_only_its_port(struct arena *arena)
{
    struct error err;
    struct sandbox sandbox = {.runs_engine = true};
    int other_port;
    int server = listen_on_loopback(&sandbox.server_port), other = listen_on_loopback(&other_port);
    struct attempt own = {"own", connect_to, arena_printf(arena, "%d", sandbox.server_port)};
    struct attempt foreign = {"other", connect_to, arena_printf(arena, "%d", other_port)};
    EXPECT(make(&own, "/", &sandbox) == WORKED);
    EXPECT(make(&foreign, "/", &sandbox) == (sandbox_probe(&err) >= 4 ? REFUSED : WORKED));
    close(server);
    close(other);
}

static void without_landlock_it_refuses_to_start(struct arena *arena)
{
    (void)arena;
    pid_t pid = fork();
    if (pid == 0) {
        scmp_filter_ctx old_kernel = seccomp_init(SCMP_ACT_ALLOW);
        seccomp_rule_add(old_kernel, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
        seccomp_load(old_kernel);
        struct error err;
        bool refused = sandbox_enter(&err, &(struct sandbox){0}) < 0;
        _exit(refused && strstr(err.hint, "--no-sandbox") ? REFUSED : WORKED);
    }
    EXPECT(wait_for(pid) == REFUSED);
}

int main(void)
{
    RUN(a_worker_only_reads_the_project);
    RUN(so_does_the_gateway);
    RUN(a_client_reaches_only_its_port);
    RUN(without_landlock_it_refuses_to_start);
    RUN(the_engine_cannot_write);
    return unit_finish();
}
