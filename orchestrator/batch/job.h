/* One project of a batch, and the parent's end of its `__project` process:
 *
 *   parent  {"options", "dir", "resumable"}
 *   child   {"claims", "deadline_ms"}
 *   parent  {}, or the end of the input if the claims must wait
 *   child   lines of progress, then {"result"}
 */
#pragma once

#include "lib/os/child.h"
#include "orchestrator/batch/meter.h"
#include "orchestrator/cli/options.h"

struct job {
    struct batch *batch;
    const char *dir;
    struct child *child; /* NULL while it waits, and once it is done */
    cJSON *claims;       /* NULL until a child has named them */
    cJSON *result;
    bool admitted, deferred, done;
    uint64_t deadline_ms;
    char last_words[300];
};

struct batch {
    struct arena *arena;
    const struct options *options;
    const char *const *env;
    struct job *jobs;
    size_t count;
    VEC(struct job *) running;
    struct meter meter;
    bool woken, interrupted;
};

/* Whether the job would collide with one that is at work. */
bool job_must_wait(const struct job *job);
/* Afterwards it has a child, or is done. */
void job_start(struct job *job);
/* For a job whose child has ended. Afterwards it is done, or waits again. */
void job_finish(struct job *job);
void job_abandon(struct job *job);
