/* The kernel's confinement of our subprocesses: Landlock for files, seccomp for the rest.
 * Call it while the process has one thread. It cannot be undone. What is refused fails with
 * EACCES or EPERM. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/vec.h"

/* A zeroed one reads nothing, writes nothing, and has no network, threads or exec.
 * A worker's sets only `readable` and `closed`. */
struct sandbox {
    /* Files, and folders with all below them. A missing one is left out. In each folder and its
     * direct subfolders, profiles.yml and .env stay closed. */
    strings readable;
    strings closed;      /* more files to keep closed, at any depth */
    const char *scratch; /* the one folder that it may write in */
    bool runs_engine;    /* threads, file locks, shared libraries and the machine's limits */
    int server_port;     /* it may resolve names, and connect to this port or a Unix socket */
};

/* When this fails the process must not go on; the hint names --no-sandbox. */
int sandbox_enter(struct error *err, const struct sandbox *sandbox);
/* The weaker confinement of a program that must log in as the user would: it and all that it starts
 * can change files only in these folders, and cannot signal or trace another process. */
int sandbox_limit_writing(struct error *err, const strings *folders);
/* Landlock's ABI version, or -1 with what sandbox_enter would say. Confines nothing. */
int sandbox_probe(struct error *err);
