#include "orchestrator/dbt/server.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <uv.h>

#include "lib/base/digest.h"
#include "lib/base/embedded.h"
#include "lib/base/text.h"
#include "lib/os/child.h"
#include "lib/os/local_socket.h"
#include "orchestrator/dbt/environment.h"

#define NAME_VARIABLE "DBT_WORKFLOW_DBT_SERVER"
#define PYTHON_VARIABLE "DBT_WORKFLOW_DBT_SERVER_PYTHON"
/* The shim's modules come on stdin. */
static const char bootstrap[] =
    DBT_PYTHON_PRELUDE "import json\n"
                       "for name, text in json.loads(input())['dbt-workflow shim'].items():\n"
                       "    module = sys.modules[name] = type(sys)(name)\n"
                       "    exec(compile(text, name, 'exec'), vars(module))";

enum { LISTEN_DEADLINE_MS = 30000, KILL_GRACE_MS = 2000 };

struct dbt_server {
    const char *name, *python;
    struct child *child; /* NULL when inherited */
    bool settled;        /* it listens, or has died */
};

static void on_end(void *server)
{
    ((struct dbt_server *)server)->settled = true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the callback's type
static void on_line(void *server, char *line, size_t length)
{
    (void)length;
    if (text_starts_with(line, "{\"listening\""))
        on_end(server);
}

static void stop(void *child)
{
    child_free(child);
}

struct dbt_server *server_start(struct error *err, struct arena *arena, const char *python,
                                const char *scratch, enum dbt_server_use use)
{
    char noise[16];
    uv_random(NULL, NULL, noise, sizeof noise, 0, NULL);
    struct dbt_server *server = NEW(arena, struct dbt_server);
    server->name = arena_printf(arena, "dbt-workflow-%s", digest_hex(arena, noise, sizeof noise));
    server->python = python;

    strings additions = {0};
    vec_push(arena, &additions, arena_printf(arena, "TMPDIR=%s", scratch));
    const char *argv[] = {python,
                          "-c",
                          bootstrap,
                          server->name,
                          use == SERVER_FOR_PROJECT ? NULL : "--warm",
                          use == SERVER_ON_DEMAND ? "--lazy" : NULL,
                          NULL};
    server->child = child_start(err, &(struct child_spec){
                                         .argv = argv,
                                         .env = environment_for_dbt(arena, &additions),
                                         .on_line = on_line,
                                         .on_end = on_end,
                                         .context = server,
                                     });
    if (!server->child)
        return NULL;
    arena_defer(arena, stop, server->child);
    cJSON *source = json_object(arena), *modules = json_put_object(source, "dbt-workflow shim");
    json_put_text(modules, "shim_patches", embedded_text("orchestrator/dbt/shim_patches.py"));
    json_put_text(modules, "shim_guard", embedded_text("orchestrator/dbt/shim_guard.py"));
    json_put_text(modules, "__main__", embedded_text("orchestrator/dbt/shim.py"));
    child_send(server->child, source);
    return server;
}

static bool is_listening(struct dbt_server *server)
{
    if (!server->child)
        return true;
    child_set_deadline(server->child, server->settled ? 0 : LISTEN_DEADLINE_MS);
    events_wait(&server->settled);
    child_set_deadline(server->child, 0);
    return !child_ended(server->child);
}

void server_share(strings *variables, struct arena *arena, struct dbt_server *server)
{
    if (!is_listening(server))
        return;
    vec_push(arena, variables, arena_printf(arena, NAME_VARIABLE "=%s", server->name));
    vec_push(arena, variables, arena_printf(arena, PYTHON_VARIABLE "=%s", server->python));
}

struct dbt_server *server_inherited(struct arena *arena, const char *python)
{
    const char *name = getenv(NAME_VARIABLE);
    if (!name || !text_equal(getenv(PYTHON_VARIABLE), python))
        return NULL;
    struct dbt_server *server = NEW(arena, struct dbt_server);
    server->name = arena_strdup(arena, name);
    return server;
}

struct call {
    uv_pipe_t pipe;
    uv_timer_t timer;
    uv_write_t write;
    int fd, open_handles;
    char reply[64];
    size_t length;
    bool timed_out, unread, done;
};

static void on_closed(uv_handle_t *handle)
{
    struct call *call = handle->data;
    call->done = --call->open_handles == 0;
}

static void hang_up(struct call *call)
{
    uv_close((uv_handle_t *)&call->pipe, on_closed);
    uv_close((uv_handle_t *)&call->timer, on_closed);
}

static void on_deadline(uv_timer_t *timer)
{
    struct call *call = timer->data;
    if (call->timed_out) {
        hang_up(call);
        return;
    }
    call->timed_out = true;
    shutdown(call->fd, SHUT_WR); /* kills the call; its end of the socket closes as it dies */
    uv_timer_start(timer, on_deadline, KILL_GRACE_MS, 0);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    struct call *call = handle->data;
    (void)suggested;
    *buffer = uv_buf_init(call->reply + call->length, sizeof call->reply - call->length);
}

static void on_read(uv_stream_t *stream, ssize_t got, const uv_buf_t *buffer)
{
    struct call *call = stream->data;
    (void)buffer;
    if (got >= 0) {
        call->length += (size_t)got;
        return;
    }
    call->unread = got == UV_ECONNRESET; /* the server died with our request in its queue */
    hang_up(call);
}

static void exchange(struct call *call, char *line, uint64_t deadline_ms)
{
    uv_pipe_init(uv_default_loop(), &call->pipe, 0);
    uv_timer_init(uv_default_loop(), &call->timer);
    call->pipe.data = call->timer.data = call;
    call->open_handles = 2;
    uv_pipe_open(&call->pipe, call->fd);
    uv_buf_t buffer = uv_buf_init(line, (unsigned)strlen(line));
    uv_write(&call->write, (uv_stream_t *)&call->pipe, &buffer, 1, NULL);
    uv_read_start((uv_stream_t *)&call->pipe, lend_buffer, on_read);
    uv_update_time(uv_default_loop());
    if (deadline_ms)
        uv_timer_start(&call->timer, on_deadline, deadline_ms, 0);
    events_wait(&call->done);
}

enum server_result server_call(int *exit_code, struct dbt_server *server, const cJSON *request,
                               uint64_t deadline_ms)
{
    struct call call = {.fd = is_listening(server) ? local_socket_connect(server->name) : -1};
    if (call.fd < 0)
        return SERVER_UNREACHABLE;
    struct arena *arena = arena_new();
    exchange(&call, arena_printf(arena, "%s\n", json_print(arena, request)), deadline_ms);
    const cJSON *reply = json_parse(&(struct error){0}, arena, call.reply, call.length);
    *exit_code = (int)json_int(reply, "exit", -1);
    arena_free(arena);
    if (*exit_code >= 0)
        return SERVER_ANSWERED;
    if (call.timed_out)
        return SERVER_TIMED_OUT;
    return call.unread ? SERVER_UNREACHABLE : SERVER_CRASHED;
}
