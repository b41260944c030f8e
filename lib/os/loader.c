#include "lib/os/loader.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int loader_open_bytes(struct error *err, const char *name, const void *bytes, size_t length)
{
    /* Left open: the loader knows a library by its path, which must not come to mean another. */
    int fd = memfd_create(name, MFD_CLOEXEC);
    if (fd < 0 || write(fd, bytes, length) != (ssize_t)length)
        return error_set(err, "cannot make a file in memory: %s", strerror(errno));
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    return dlopen(path, RTLD_LAZY | RTLD_GLOBAL) ? 0 : error_set(err, "%s", dlerror());
}
