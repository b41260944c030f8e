/* The one way to start a subprocess: on libuv's default loop, with no shell.
 * Supervisor code reads top to bottom, and turns the loop only while it waits. A callback must
 * never wait, nor free its child. */
#pragma once

#include <stdint.h>

#include "lib/base/json.h"

struct child;

struct child_spec {
    const char *const *argv; /* NULL-terminated; argv[0] is looked up on PATH */
    const char *const *env;  /* NULL-terminated; NULL gives an empty environment */
    const char *cwd;
    uint64_t deadline_ms; /* it is killed after this long; 0 for never */
    /* Each line of its stdout, or else its bytes as they come. With neither, stdout goes to the log
     * with stderr. */
    void (*on_line)(void *context, char *line, size_t length);
    void (*on_bytes)(void *context, const char *bytes, size_t length);
    void (*on_end)(void *context);
    void *context;
};

struct child_end {
    int exit_code; /* -1 after a signal */
    int signal;
    bool timed_out;
    const char *log; /* the last 64 KiB of stderr; lives as long as the child */
};

/* The child leads its own process group, and is killed when this process dies. */
struct child *child_start(struct error *err, const struct child_spec *spec);
/* As child_start, but what the child starts dies too, when `*tether` is closed or this process
 * dies. A program behind a wrapper such as `uv run` is such a grandchild. */
struct child *child_start_tethered(int *tether, struct error *err, const struct child_spec *spec);
/* Starts this program again as `dbt-workflow <role>`, where the role is a hidden command such as
 * "__gateway". `spec.argv` is unused. */
struct child *child_start_role(struct error *err, const char *role, const struct child_spec *spec);
int child_pid(const struct child *child);
/* Queues one JSON line for its stdin. It is dropped if the child has ended. */
void child_send(struct child *child, const cJSON *message);
void child_send_line(struct child *child, const char *line);
void child_close_input(struct child *child);
/* Restarts the deadline from now; 0 lifts it. */
void child_set_deadline(struct child *child, uint64_t deadline_ms);
/* Signals its whole group. */
void child_kill(struct child *child, int signal_number);
/* NULL while it runs. */
const struct child_end *child_ended(const struct child *child);
const struct child_end *child_wait(struct child *child);
/* "exited with 3", "was killed by signal 11 (…)" or "passed its deadline", then its last words. */
const char *child_describe_end(struct arena *arena, const struct child_end *end);
/* "<ending>: <the last line of the log>". */
const char *with_last_words(struct arena *arena, const char *ending, const char *log);
/* Kills it if it runs, waits, and frees it. Accepts NULL. */
void child_free(struct child *child);

/* Turns the loop until a callback sets `*done`. */
void events_wait(const bool *done);
void events_sleep(uint64_t milliseconds);

/* For a child to call: it is no longer killed when its parent dies. */
void outlive_parent(void);
