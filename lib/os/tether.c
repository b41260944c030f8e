#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "lib/os/child.h"

/* The child inherits a pipe whose closing has the kernel kill its whole group. */
struct child *child_start_tethered(int *tether, struct error *err, const struct child_spec *spec)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0) {
        error_set(err, "cannot make a pipe: %s", strerror(errno));
        return NULL;
    }
    fcntl(ends[0], F_SETFD, 0);
    struct child *child = child_start(err, spec);
    if (child) {
        fcntl(ends[0], F_SETOWN, -child_pid(child));
        fcntl(ends[0], F_SETSIG, SIGKILL);
        fcntl(ends[0], F_SETFL, O_ASYNC);
        *tether = ends[1];
    } else {
        close(ends[1]);
    }
    close(ends[0]);
    return child;
}
