#include "lib/os/sandbox_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/text.h"

/* The kernel's interface, declared here since distributions' headers lack its newer half. */
enum {
    FS_EXECUTE = 1 << 0,
    FS_WRITE_FILE = 1 << 1,
    FS_READ_FILE = 1 << 2,
    FS_READ_DIR = 1 << 3,
    FS_REMOVE_FILE = 1 << 5,
    FS_MAKE_FILE = 1 << 8,
    FS_TRUNCATE = 1 << 14,
    FS_IOCTL_DEVICE = 1 << 15,
    NET_BIND_TCP = 1 << 0,
    NET_CONNECT_TCP = 1 << 1,
    SCOPE_SIGNALS = 2,
    SCOPE_SOCKETS_AND_SIGNALS = 3,
    RULE_PATH = 1,
    RULE_PORT = 2,
    ASK_VERSION = 1,
};
struct ruleset_attributes {
    uint64_t files, network, scoped;
};
struct __attribute__((packed)) path_rule {
    uint64_t access;
    int32_t fd;
};
struct port_rule {
    uint64_t access, port;
};

enum { DNS_PORT = 53 };

static const char *const secret_names[] = {"profiles.yml", "profiles.yaml", ".env", ".envrc"};

/* DuckDB aborts unless it can read its own limits. */
static const char *const engine_paths[] = {
    "/proc/self",       "/proc/meminfo",
    "/sys/fs/cgroup",   "/sys/devices/system/cpu",
    "/etc/localtime",   "/usr/share/zoneinfo",
    "/etc/ld.so.cache", "/lib",
    "/lib64",           "/usr/lib",
    "/usr/lib64",       "/dev/urandom",
};

/* For names, certificates and Kerberos. */
static const char *const network_paths[] = {
    "/etc/hosts",         "/etc/resolv.conf",  "/etc/nsswitch.conf",
    "/etc/host.conf",     "/etc/gai.conf",     "/etc/services",
    "/etc/passwd",        "/etc/ssl/certs",    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/certs", "/etc/pki/ca-trust", "/usr/share/ca-certificates",
    "/etc/krb5.conf",
};

struct ruleset {
    struct arena *arena;
    int fd;
    struct ruleset_attributes handled;
    strings closed; /* real paths */
};

int sandbox_files_version(void)
{
    return (int)syscall(SYS_landlock_create_ruleset, NULL, 0, ASK_VERSION);
}

static struct ruleset_attributes everything_known_to(int version)
{
    int file_rights = 13 + (version >= 2) + (version >= 3) + (version >= 5);
    return (struct ruleset_attributes){
        .files = (1ULL << file_rights) - 1,
        .network = version >= 4 ? NET_BIND_TCP | NET_CONNECT_TCP : 0,
        .scoped = version >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0,
    };
}

static void close_file(struct ruleset *rules, const char *path)
{
    /* A folder named .env is a virtual environment. */
    const char *real = file_exists(path) ? path_real(rules->arena, path) : NULL;
    if (real)
        vec_push(rules->arena, &rules->closed, real);
}

static void close_secrets_in(struct ruleset *rules, const char *folder)
{
    strings names = folder_list(rules->arena, folder);
    vec_each (name, &names) {
        const char *entry = path_join(rules->arena, folder, name);
        if (text_starts_with(name, "profiles.y") || text_starts_with(name, ".env"))
            close_file(rules, entry);
        else if (folder_exists(entry))
            for (size_t i = 0; i < COUNT_OF(secret_names); i++)
                close_file(rules, path_join(rules->arena, entry, secret_names[i]));
    }
}

/* A rule that cannot be added leaves its path closed, which is safe. */
static void grant(const struct ruleset *rules, const char *path, uint64_t access)
{
    struct path_rule rule = {access & rules->handled.files,
                             open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC)};
    if (rule.fd < 0)
        return;
    syscall(SYS_landlock_add_rule, rules->fd, RULE_PATH, &rule, 0);
    close(rule.fd);
}

/* Landlock cannot take a file out of an open folder, so a folder above a closed file is opened
 * entry by entry. A symlink opens nothing: what it points at must be open in its own right. */
static void grant_reading(const struct ruleset *rules, const char *real)
{
    struct stat status;
    if (lstat(real, &status) < 0 || S_ISLNK(status.st_mode) || strings_has(&rules->closed, real))
        return;
    if (!S_ISDIR(status.st_mode)) {
        grant(rules, real, FS_READ_FILE);
        return;
    }
    bool holds_closed = false;
    vec_each (path, &rules->closed)
        holds_closed = holds_closed || path_below(real, path);
    grant(rules, real, holds_closed ? FS_READ_DIR : FS_READ_DIR | FS_READ_FILE);
    strings names = holds_closed ? folder_list(rules->arena, real) : (strings){0};
    vec_each (name, &names)
        grant_reading(rules, path_join(rules->arena, real, name));
}

static void grant_all(const struct ruleset *rules, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *real = path_real(rules->arena, paths[i]);
        if (real)
            grant_reading(rules, real);
    }
}

static void grant_port(const struct ruleset *rules, int port)
{
    struct port_rule rule = {NET_CONNECT_TCP, (uint64_t)port};
    if (rules->handled.network)
        syscall(SYS_landlock_add_rule, rules->fd, RULE_PORT, &rule, 0);
}

static void add_rules(struct ruleset *rules, const struct sandbox *sandbox)
{
    vec_each (path, &sandbox->closed)
        close_file(rules, path);
    vec_each (path, &sandbox->readable)
        close_secrets_in(rules, path);
    grant_all(rules, sandbox->readable.items, sandbox->readable.count);
    if (sandbox->runs_engine)
        grant_all(rules, engine_paths, COUNT_OF(engine_paths));
    if (sandbox->scratch)
        grant(rules, sandbox->scratch,
              FS_READ_DIR | FS_READ_FILE | FS_WRITE_FILE | FS_MAKE_FILE | FS_REMOVE_FILE |
                  FS_TRUNCATE);
    if (sandbox->server_port) {
        grant_all(rules, network_paths, COUNT_OF(network_paths));
        grant_port(rules, sandbox->server_port);
        grant_port(rules, DNS_PORT);
    }
}

static int start_rules(struct error *err, struct ruleset *rules)
{
    rules->fd =
        (int)syscall(SYS_landlock_create_ruleset, &rules->handled, sizeof rules->handled, 0);
    if (rules->fd < 0)
        return error_set(err, "Landlock refused the rules: %s", strerror(errno));
    rules->arena = arena_new();
    return 0;
}

static int enforce(struct error *err, struct ruleset *rules)
{
    int rc = 0;
    if (syscall(SYS_landlock_restrict_self, rules->fd, 0) < 0)
        rc = error_set(err, "Landlock refused the rules: %s", strerror(errno));
    close(rules->fd);
    arena_free(rules->arena);
    return rc;
}

int sandbox_files_enter(struct error *err, const struct sandbox *sandbox)
{
    struct ruleset rules = {.handled = everything_known_to(sandbox_files_version())};
    if (start_rules(err, &rules) < 0)
        return -1;
    add_rules(&rules, sandbox);
    return enforce(err, &rules);
}

int sandbox_files_limit_writing(struct error *err, const strings *folders)
{
    struct ruleset_attributes known = everything_known_to(sandbox_files_version());
    uint64_t reading = FS_EXECUTE | FS_READ_FILE | FS_READ_DIR | FS_IOCTL_DEVICE;
    struct ruleset rules = {
        .handled = {.files = known.files & ~reading, .scoped = known.scoped & SCOPE_SIGNALS}};
    if (start_rules(err, &rules) < 0)
        return -1;
    grant(&rules, "/dev/null", FS_WRITE_FILE | FS_TRUNCATE);
    grant(&rules, "/dev/shm", UINT64_MAX); /* Python's locks between processes */
    vec_each (folder, folders) {
        const char *real = path_real(rules.arena, folder);
        if (real)
            grant(&rules, real, UINT64_MAX);
    }
    return enforce(err, &rules);
}
