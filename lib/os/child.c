#include "lib/os/child.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <uv.h>

#include "lib/base/lines.h"
#include "lib/base/text.h"
#include "lib/os/self.h"

enum { LOG_LIMIT = 64 * 1024, PIPE_GRACE_MS = 1000 };

struct child {
    uv_process_t process;
    uv_pipe_t input, output, errors;
    uv_timer_t timer;
    struct child_spec spec;
    struct lines lines;
    struct child_end end;
    int open_handles;
    bool exited, input_closed, ended;
    size_t log_length;
    char log[LOG_LIMIT + 1];
};

struct pending_write {
    uv_write_t request;
    char *line;
};

static void on_closed(uv_handle_t *handle)
{
    struct child *child = handle->data;
    if (--child->open_handles)
        return;
    child->ended = true;
    if (child->spec.on_end)
        child->spec.on_end(child->spec.context);
}

static void close_handle(void *handle)
{
    if (!uv_is_closing(handle))
        uv_close(handle, on_closed);
}

static void close_all(struct child *child)
{
    close_handle(&child->process);
    close_handle(&child->input);
    close_handle(&child->output);
    close_handle(&child->errors);
    close_handle(&child->timer);
}

static void close_if_drained(struct child *child)
{
    if (child->exited && uv_is_closing((uv_handle_t *)&child->output) &&
        uv_is_closing((uv_handle_t *)&child->errors))
        close_all(child);
}

static void on_timer(uv_timer_t *timer)
{
    struct child *child = timer->data;
    if (child->exited) {
        close_all(child);
        return;
    }
    child->end.timed_out = true;
    child_kill(child, SIGKILL);
}

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    struct child *child = process->data;
    kill(-process->pid, SIGKILL); /* whatever it left running */
    child->exited = true;
    child->end.signal = signal_number;
    child->end.exit_code = signal_number ? -1 : (int)status;
    /* A descendant that left the group may hold the pipes open for ever. */
    uv_timer_start(&child->timer, on_timer, PIPE_GRACE_MS, 0);
    close_if_drained(child);
}

static void keep_log_tail(struct child *child, const char *bytes, size_t length)
{
    size_t kept = child->log_length + length > LOG_LIMIT ? LOG_LIMIT - length : child->log_length;
    memmove(child->log, child->log + child->log_length - kept, kept);
    memcpy(child->log + kept, bytes, length);
    child->log_length = kept + length;
    child->log[child->log_length] = '\0';
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static char bytes[LOG_LIMIT];
    (void)handle, (void)suggested;
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t got, const uv_buf_t *buffer)
{
    struct child *child = stream->data;
    if (got < 0) {
        close_handle(stream);
        close_if_drained(child);
    } else if (stream == (uv_stream_t *)&child->output && child->spec.on_bytes) {
        child->spec.on_bytes(child->spec.context, buffer->base, (size_t)got);
    } else if (stream == (uv_stream_t *)&child->errors || !child->spec.on_line) {
        keep_log_tail(child, buffer->base, (size_t)got);
    } else if (lines_feed(&child->lines, buffer->base, (size_t)got)) {
        size_t length;
        for (char *line; (line = lines_next(&length, &child->lines));)
            child->spec.on_line(child->spec.context, line, length);
    } else {
        static const char reason[] = "\nit sent a message longer than 64 MiB\n";
        keep_log_tail(child, reason, sizeof reason - 1);
        child_kill(child, SIGKILL);
    }
}

static void die_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void prepare_this_process(void)
{
    /* libuv has no hook between fork and exec, but the C library has. */
    pthread_atfork(NULL, NULL, die_with_parent);
    signal(SIGPIPE, SIG_IGN);
}

static struct child *spawn(struct error *err, const char *file, const struct child_spec *spec)
{
    static pthread_once_t prepared = PTHREAD_ONCE_INIT;
    static const char *const no_variables[] = {NULL};
    pthread_once(&prepared, prepare_this_process);

    struct child *child = heap_alloc(sizeof *child);
    uv_loop_t *loop = uv_default_loop();
    uv_pipe_t *pipes[] = {&child->input, &child->output, &child->errors};
    uv_stdio_container_t stdio[COUNT_OF(pipes)];
    for (size_t i = 0; i < COUNT_OF(pipes); i++) {
        uv_pipe_init(loop, pipes[i], 0);
        pipes[i]->data = child;
        stdio[i].flags = UV_CREATE_PIPE | (i ? UV_WRITABLE_PIPE : UV_READABLE_PIPE);
        stdio[i].data.stream = (uv_stream_t *)pipes[i];
    }
    uv_timer_init(loop, &child->timer);
    child->timer.data = child->process.data = child;
    child->open_handles = COUNT_OF(pipes) + 2;
    child->end.log = child->log;

    uv_process_options_t options = {
        .file = file,
        .args = (char **)spec->argv,
        .env = (char **)(spec->env ? spec->env : no_variables),
        .cwd = spec->cwd,
        .flags = UV_PROCESS_DETACHED,
        .stdio = stdio,
        .stdio_count = COUNT_OF(stdio),
        .exit_cb = on_exited,
    };
    int rc = uv_spawn(loop, &child->process, &options);
    if (rc < 0) {
        error_set(err, "cannot start \"%s\": %s", spec->argv[0], uv_strerror(rc));
        child->exited = true;
        close_all(child);
        child_free(child);
        return NULL;
    }
    child->spec = *spec;
    uv_read_start((uv_stream_t *)&child->output, lend_buffer, on_read);
    uv_read_start((uv_stream_t *)&child->errors, lend_buffer, on_read);
    child_set_deadline(child, spec->deadline_ms);
    return child;
}

struct child *child_start(struct error *err, const struct child_spec *spec)
{
    return spawn(err, spec->argv[0], spec);
}

struct child *child_start_role(struct error *err, const char *role, const struct child_spec *spec)
{
    struct child_spec own = *spec;
    own.argv = (const char *const[]){"dbt-workflow", role, NULL};
    return spawn(err, OWN_PROGRAM, &own);
}

int child_pid(const struct child *child)
{
    return child->process.pid;
}

static void on_written(uv_write_t *request, int status)
{
    struct pending_write *write = (struct pending_write *)request;
    (void)status; /* a child that stopped reading is reported by how it ends */
    free(write->line);
    free(write);
}

/* Takes over `line`, whose NUL becomes the line's end. */
static void send_owned(struct child *child, char *line)
{
    if (child->exited || child->input_closed) {
        free(line);
        return;
    }
    struct pending_write *write = heap_alloc(sizeof *write);
    write->line = line;
    size_t length = strlen(write->line);
    write->line[length] = '\n';
    uv_buf_t buffer = uv_buf_init(write->line, (unsigned)length + 1);
    int rc = uv_write(&write->request, (uv_stream_t *)&child->input, &buffer, 1, on_written);
    if (rc < 0)
        on_written(&write->request, rc);
}

void child_send(struct child *child, const cJSON *message)
{
    send_owned(child, cJSON_PrintUnformatted(message));
}

void child_send_line(struct child *child, const char *line)
{
    size_t size = strlen(line) + 1;
    send_owned(child, memcpy(heap_alloc(size), line, size));
}

static void on_shut_down(uv_shutdown_t *request, int status)
{
    (void)status;
    free(request);
}

void child_close_input(struct child *child)
{
    if (child->exited || child->input_closed)
        return;
    child->input_closed = true;
    uv_shutdown_t *request = heap_alloc(sizeof *request);
    if (uv_shutdown(request, (uv_stream_t *)&child->input, on_shut_down) < 0)
        free(request);
}

void child_set_deadline(struct child *child, uint64_t deadline_ms)
{
    if (child->exited)
        return;
    uv_timer_stop(&child->timer);
    uv_update_time(uv_default_loop());
    if (deadline_ms)
        uv_timer_start(&child->timer, on_timer, deadline_ms, 0);
}

void child_kill(struct child *child, int signal_number)
{
    if (!child->exited)
        kill(-child->process.pid, signal_number);
}

const struct child_end *child_ended(const struct child *child)
{
    return child->ended ? &child->end : NULL;
}

const struct child_end *child_wait(struct child *child)
{
    events_wait(&child->ended);
    return &child->end;
}

const char *with_last_words(struct arena *arena, const char *ending, const char *log)
{
    log = text_trim(arena, log);
    const char *last_line = text_shorten(arena, log + text_line_start(log, strlen(log)), 500);
    return *log ? arena_printf(arena, "%s: %s", ending, last_line) : ending;
}

const char *child_describe_end(struct arena *arena, const struct child_end *end)
{
    const char *how = arena_printf(arena, "exited with %d", end->exit_code);
    if (end->timed_out)
        how = "passed its deadline";
    else if (end->signal)
        how = arena_printf(arena, "was killed by signal %d (%s)", end->signal,
                           strsignal(end->signal));
    return with_last_words(arena, how, end->log);
}

void child_free(struct child *child)
{
    if (!child)
        return;
    child_kill(child, SIGKILL);
    child_wait(child);
    lines_release(&child->lines);
    free(child);
}

void events_wait(const bool *done)
{
    while (!*done)
        uv_run(uv_default_loop(), UV_RUN_ONCE);
}

static void set_flag(uv_handle_t *handle)
{
    *(bool *)handle->data = true;
}

static void on_slept(uv_timer_t *timer)
{
    uv_close((uv_handle_t *)timer, set_flag);
}

void events_sleep(uint64_t milliseconds)
{
    bool done = false;
    uv_timer_t timer;
    uv_timer_init(uv_default_loop(), &timer);
    timer.data = &done;
    uv_update_time(uv_default_loop());
    uv_timer_start(&timer, on_slept, milliseconds, 0);
    events_wait(&done);
}

void outlive_parent(void)
{
    prctl(PR_SET_PDEATHSIG, 0);
}
