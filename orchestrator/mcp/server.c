#include "orchestrator/mcp/server.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "lib/base/channel.h"
#include "lib/os/child.h"
#include "orchestrator/mcp/protocol.h"
#include "orchestrator/mcp/shared_bridge.h"
#include "orchestrator/mcp/tools.h"
#include "orchestrator/report/progress.h"

enum { MESSAGE_LIMIT = 4 << 20, WAITING_LIMIT = 64, PROGRESS_EVERY_MS = 2000 };

/* A message that calls a tool, and waits its turn. */
struct waiting {
    struct arena *arena;
    const cJSON *message;
    VEC(const cJSON *) cancelled; /* requests within the message */
    int64_t ticks;
    struct waiting *next;
};

struct server {
    const struct options *options;
    struct mcp_host host;
    struct shared_bridge shared;
    struct waiting *queue; /* the first is being answered */
    size_t queued;
    bool ended, woken;
    struct error failure;

    struct child *child; /* the running call */
    const cJSON *running;
    const char *reply;

    uv_timer_t ticker;
    uv_fs_t read;
    struct lines lines;
    char input[1 << 16];
};

static void send_reply(const cJSON *reply)
{
    struct channel output = {.output = STDOUT_FILENO};
    struct error ignored; /* a client that has gone ends our input too */
    if (reply)
        channel_send(&ignored, &output, reply);
}

static bool is_cancelled(const struct waiting *waiting, const cJSON *request)
{
    vec_each (cancelled, &waiting->cancelled)
        if (cancelled == request)
            return true;
    return false;
}

static void cancel_if_named(struct server *server, struct waiting *waiting, const cJSON *request,
                            const cJSON *id)
{
    if (!cJSON_Compare(json_get(request, "id"), id, true) || is_cancelled(waiting, request))
        return;
    vec_push(waiting->arena, &waiting->cancelled, request);
    if (request == server->running)
        child_kill(server->child, SIGKILL);
}

static void cancel(struct server *server, const cJSON *id)
{
    for (struct waiting *waiting = server->queue; waiting; waiting = waiting->next) {
        cancel_if_named(server, waiting, waiting->message, id);
        if (cJSON_IsArray(waiting->message))
            json_each (request, waiting->message)
                cancel_if_named(server, waiting, request, id);
    }
}

static void say_progress(const struct waiting *waiting, const cJSON *request, bool is_running)
{
    const cJSON *token = json_get(json_get(json_get(request, "params"), "_meta"), "progressToken");
    if (!token || is_cancelled(waiting, request))
        return;
    cJSON *notice = cJSON_CreateObject();
    json_put_text(notice, "jsonrpc", "2.0");
    json_put_text(notice, "method", "notifications/progress");
    cJSON *params = json_put_object(notice, "params");
    json_put_copy(params, "progressToken", token);
    json_put_int(params, "progress", waiting->ticks * PROGRESS_EVERY_MS / 1000);
    json_put_text(params, "message", is_running ? "running" : "waiting for an earlier call");
    send_reply(notice);
    cJSON_Delete(notice);
}

/* A client gives up on a call that it hears nothing of, often after a minute. */
static void on_tick(uv_timer_t *ticker)
{
    struct server *server = ticker->data;
    for (struct waiting *waiting = server->queue; waiting; waiting = waiting->next) {
        waiting->ticks++;
        say_progress(waiting, waiting->message, waiting == server->queue);
        if (cJSON_IsArray(waiting->message))
            json_each (request, waiting->message)
                say_progress(waiting, request, request == server->running);
    }
}

static void enqueue(struct server *server, struct arena *arena, const cJSON *message)
{
    struct waiting **last = &server->queue;
    while (*last)
        last = &(*last)->next;
    *last = NEW(arena, struct waiting);
    **last = (struct waiting){.arena = arena, .message = message};
    server->queued++;
    server->woken = true;
}

static const char *refuse_call(struct error *err, struct arena *arena, void *context,
                               const cJSON *request, const char *tool, const cJSON *arguments)
{
    (void)arena, (void)context, (void)request, (void)arguments;
    error_format(err, "%s was not run: %d calls are already waiting", tool, WAITING_LIMIT);
    error_format_hint(err, "Call it again when they have been answered.");
    return NULL;
}

/* All but tool calls are answered at once, so a ping gets through while a query runs. */
static void receive(struct server *server, const char *line, size_t length)
{
    struct arena *arena = arena_new();
    struct error err;
    const cJSON *message = json_parse(&err, arena, line, length);
    if (mcp_cancelled_id(message)) {
        cancel(server, mcp_cancelled_id(message));
    } else if (!mcp_calls_tool(message)) {
        send_reply(mcp_answer(arena, &server->host, message));
    } else if (server->queued >= WAITING_LIMIT) {
        struct mcp_host busy = server->host;
        busy.call = refuse_call;
        send_reply(mcp_answer(arena, &busy, message));
    } else {
        enqueue(server, arena, message);
        return;
    }
    arena_free(arena);
}

static void feed(struct server *server, const char *bytes, size_t count)
{
    lines_feed(&server->lines, bytes, count);
    size_t length;
    for (const char *line; (line = lines_next(&length, &server->lines));)
        if (line[strspn(line, " \t\r")])
            receive(server, line, length);
    if (server->lines.length - server->lines.start > MESSAGE_LIMIT)
        error_format(&server->failure, "a message is longer than %d MiB", MESSAGE_LIMIT >> 20);
}

static void read_more(struct server *server);

static void on_read(uv_fs_t *request)
{
    struct server *server = request->data;
    ssize_t count = request->result;
    uv_fs_req_cleanup(request);
    if (count < 0)
        error_format(&server->failure, "cannot read stdin: %s", uv_strerror((int)count));
    else if (count == 0)
        feed(server, "\n", 1);
    else
        feed(server, server->input, (size_t)count);
    if (count > 0 && !server->failure.message[0])
        read_more(server);
    else
        server->ended = server->woken = true;
}

/* A file read, unlike a stream, serves a pipe, a socket, a terminal and a file alike. */
static void read_more(struct server *server)
{
    uv_buf_t buffer = uv_buf_init(server->input, sizeof server->input);
    server->read.data = server;
    uv_fs_read(uv_default_loop(), &server->read, STDIN_FILENO, &buffer, 1, -1, on_read);
}

static void on_reply(void *context, char *line, size_t length)
{
    struct server *server = context;
    server->reply = arena_strndup(server->queue->arena, line, length);
}

static const char *read_reply(struct error *err, struct arena *arena, const char *line,
                              const struct child_end *end)
{
    if (!line || end->exit_code != 0) {
        error_format(err, "the tool's process %s", child_describe_end(arena, end));
        return NULL;
    }
    const cJSON *reply = json_parse(err, arena, line, strlen(line));
    return reply && reply_check(err, reply) == 0 ? json_text_or(reply, "text", "") : NULL;
}

static const char *call(struct error *err, struct arena *arena, void *context, const cJSON *request,
                        const char *tool, const cJSON *arguments)
{
    struct server *server = context;
    const char *const *environment = shared_bridge_environment(
        arena, &server->shared, json_text_or(arguments, "connection_name", ""));
    if (is_cancelled(server->queue, request))
        return NULL;
    struct child_spec spec = {.env = environment, .on_line = on_reply, .context = server};
    server->child = child_start_role(err, "__mcp_call", &spec);
    if (!server->child)
        return NULL;
    cJSON *job = json_object(arena);
    json_put_copy(job, "options", options_to_json(arena, server->options));
    json_put_text(job, "tool", tool);
    json_put_copy(job, "arguments", arguments);
    child_send(server->child, job);

    server->reply = NULL;
    server->running = request;
    const struct child_end *end = child_wait(server->child);
    server->running = NULL;
    const char *text =
        is_cancelled(server->queue, request) ? NULL : read_reply(err, arena, server->reply, end);
    child_free(server->child);
    return text;
}

static void answer_first(struct server *server)
{
    struct waiting *first = server->queue;
    send_reply(mcp_answer(first->arena, &server->host, first->message));
    server->queue = first->next;
    server->queued--;
    arena_free(first->arena);
}

int mcp_serve(struct error *err, struct arena *arena, const struct options *options)
{
    struct server *server = NEW(arena, struct server);
    server->options = options;
    server->shared = (struct shared_bridge){.arena = arena, .options = options};
    server->host = (struct mcp_host){.tools = mcp_tools_list(arena),
                                     .instructions = mcp_instructions,
                                     .call = call,
                                     .context = server};
    if (isatty(STDIN_FILENO))
        progress_say("waiting for an MCP client's messages on stdin; Ctrl-D ends the server");
    uv_timer_init(uv_default_loop(), &server->ticker);
    server->ticker.data = server;
    uv_timer_start(&server->ticker, on_tick, PROGRESS_EVERY_MS, PROGRESS_EVERY_MS);
    read_more(server);
    while (server->queue || !server->ended) {
        server->woken = false;
        if (server->queue)
            answer_first(server);
        else
            events_wait(&server->woken);
    }
    uv_close((uv_handle_t *)&server->ticker, NULL);
    events_sleep(0); /* the loop lets go of it */
    lines_release(&server->lines);
    *err = server->failure;
    return err->message[0] ? -1 : 0;
}
