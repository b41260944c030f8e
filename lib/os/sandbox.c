/* The seccomp half is here: a list of what is allowed, with EPERM for everything else. Landlock
 * alone would leave chmod, chown, utimes, xattrs, flock, fork and most sockets open. */
#include "lib/os/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "lib/os/sandbox_files.h"

#define S(name) SCMP_SYS(name)

/* clang-format off */
static const int reading_calls[] = {
    S(read), S(readv), S(pread64), S(write), S(writev), S(close), S(lseek), S(getdents64),
    S(fstat), S(stat), S(lstat), S(newfstatat), S(statx), S(access), S(faccessat), S(faccessat2),
    S(readlink), S(readlinkat), S(getcwd), S(poll), S(ppoll),
    S(brk), S(mmap), S(mremap), S(munmap), S(mprotect), S(madvise),
    S(futex), S(sched_yield), S(nanosleep), S(clock_nanosleep), S(restart_syscall),
    S(clock_gettime), S(clock_getres), S(gettimeofday), S(time), S(getrandom), S(getrusage),
    S(rt_sigaction), S(rt_sigprocmask), S(rt_sigreturn), S(sigaltstack),
    S(getpid), S(gettid), S(getuid), S(geteuid), S(getgid), S(getegid), S(uname), S(sysinfo),
    S(sched_getaffinity), S(exit), S(exit_group),
};
static const int engine_calls[] = {
    S(set_robust_list), S(rseq), S(getcpu), S(membarrier), S(statfs), S(fstatfs), S(fadvise64),
    S(preadv),
};
/* Landlock keeps these inside the scratch folder. */
static const int scratch_calls[] = {
    S(pwrite64), S(pwritev), S(ftruncate), S(fallocate), S(fsync), S(fdatasync), S(unlink),
    S(unlinkat),
};
static const int network_calls[] = {
    S(connect), S(getsockopt), S(setsockopt), S(getsockname), S(getpeername), S(shutdown),
    S(sendto), S(sendmsg), S(sendmmsg), S(recvfrom), S(recvmsg), S(rt_sigpending),
    S(rt_sigtimedwait),
};
/* clang-format on */

struct filter {
    scmp_filter_ctx context;
    int failure; /* the first negative errno */
};

static bool confined;

/* LeakSanitizer's check at exit needs ptrace. It looks for this function; nothing else does. */
int __lsan_is_turned_off(void); // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __lsan_is_turned_off(void)  // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
{
    return confined;
}

static void note(struct filter *filter, int rc)
{
    filter->failure = filter->failure ? filter->failure : rc;
}

static void allow_all(struct filter *filter, const int *calls, size_t count)
{
    for (size_t i = 0; i < count; i++)
        note(filter, seccomp_rule_add(filter->context, SCMP_ACT_ALLOW, calls[i], 0));
}

/* Where those bits of the argument have that value. */
static void allow_masked(struct filter *filter, int call, unsigned argument, uint64_t mask,
                         uint64_t value)
{
    note(filter, seccomp_rule_add(filter->context, SCMP_ACT_ALLOW, call, 1,
                                  SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value)));
}

static void allow_when(struct filter *filter, int call, unsigned argument, uint64_t value)
{
    allow_masked(filter, call, argument, UINT32_MAX, value);
}

/* Never O_RDONLY | O_TRUNC, which empties a file where Landlock is older than version 3. */
static void allow_opening(struct filter *filter, bool may_write)
{
    const struct {
        int call;
        unsigned flags_at;
    } calls[] = {{S(open), 1}, {S(openat), 2}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        allow_masked(filter, calls[i].call, calls[i].flags_at, O_ACCMODE | O_TRUNC | O_CREAT, 0);
        if (may_write) {
            allow_masked(filter, calls[i].call, calls[i].flags_at, O_ACCMODE, O_WRONLY);
            allow_masked(filter, calls[i].call, calls[i].flags_at, O_ACCMODE, O_RDWR);
        }
    }
}

static void allow_reading(struct filter *filter)
{
    allow_all(filter, reading_calls, COUNT_OF(reading_calls));
    const int commands[] = {F_GETFD, F_SETFD, F_GETFL, F_SETFL};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        allow_when(filter, S(fcntl), 1, (uint64_t)commands[i]);
    allow_when(filter, S(tgkill), 0, (uint64_t)getpid()); /* abort() */
    allow_masked(filter, S(prlimit64), 2, UINT64_MAX, 0); /* getrlimit() */
}

static void allow_engine(struct filter *filter)
{
    allow_all(filter, engine_calls, COUNT_OF(engine_calls));
    allow_when(filter, S(fcntl), 1, F_SETLK);
    allow_when(filter, S(fcntl), 1, F_GETLK);
    allow_when(filter, S(prctl), 0, PR_SET_NAME);
    allow_masked(filter, S(clone), 0, CLONE_THREAD, CLONE_THREAD);
    /* Its flags are out of a filter's sight. On ENOSYS the C library uses clone. */
    note(filter, seccomp_rule_add(filter->context, SCMP_ACT_ERRNO(ENOSYS), S(clone3), 0));
}

static void allow_network(struct filter *filter)
{
    allow_all(filter, network_calls, COUNT_OF(network_calls));
    const int families[] = {AF_UNIX, AF_INET, AF_INET6};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        allow_when(filter, S(socket), 0, (uint64_t)families[i]);
    allow_when(filter, S(ioctl), 1, FIONREAD);
}

static int restrict_calls(struct error *err, const struct sandbox *sandbox)
{
    struct filter filter = {seccomp_init(SCMP_ACT_ERRNO(EPERM)), 0};
    if (!filter.context)
        return error_set(err, "the kernel has no seccomp filters");
    allow_reading(&filter);
    allow_opening(&filter, sandbox->scratch != NULL);
    if (sandbox->runs_engine)
        allow_engine(&filter);
    if (sandbox->scratch)
        allow_all(&filter, scratch_calls, COUNT_OF(scratch_calls));
    if (sandbox->server_port)
        allow_network(&filter);
    if (!filter.failure)
        note(&filter, seccomp_load(filter.context));
    seccomp_release(filter.context);
    if (filter.failure)
        return error_set(err, "seccomp refused the filter: %s", strerror(-filter.failure));
    return 0;
}

static int refuse(struct error *err)
{
    error_context(err, "cannot start the sandbox");
    return error_hint(err, "Use Linux 5.13 or later with Landlock enabled, or pass --no-sandbox to "
                           "run unconfined.");
}

int sandbox_probe(struct error *err)
{
    int version = sandbox_files_version();
    if (version > 0)
        return version;
    error_set(err, "Landlock is not available (%s)", strerror(errno));
    return refuse(err);
}

int sandbox_enter(struct error *err, const struct sandbox *sandbox)
{
    if (sandbox_probe(err) < 0)
        return -1;
    tzset(); /* while its file can be read */
    confined = true;
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); /* without it, both of the next steps fail */
    if (sandbox_files_enter(err, sandbox) < 0 || restrict_calls(err, sandbox) < 0)
        return refuse(err);
    return 0;
}

int sandbox_limit_writing(struct error *err, const strings *folders)
{
    if (sandbox_probe(err) < 0)
        return -1;
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return sandbox_files_limit_writing(err, folders) < 0 ? refuse(err) : 0;
}
