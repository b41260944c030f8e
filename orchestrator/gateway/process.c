/* The gateway process. Its first line of input is its set-up; each later one is a request with an
 * "id", which the reply repeats. The threads take turns to read, and each serves what it read, so
 * no request waits to be handed over. The main thread only watches the clock. */
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#include "lib/base/clock.h"
#include "lib/os/child.h"
#include "lib/os/local_socket.h"
#include "lib/os/sandbox.h"
#include "lib/warehouse/warehouse.h"
#include "orchestrator/gateway/gateway.h"

/* One thread for each worker. More would take turns with cold caches, so they start when needed. */
enum { FIRST_THREADS = 2, WATCH_INTERVAL_MS = 50, THREAD_STACK_BYTES = 16 << 20 };

struct slot {
    bool busy;
    int64_t id;
    uint64_t deadline_ms;
};

struct server {
    struct channel channel;
    struct warehouse *warehouse; /* NULL when it would not open, and then every request fails */
    struct error failure;
    bool may_clear;
    uint64_t timeout_ms;
    pthread_mutex_t reading, writing, watching;
    struct slot slots[WAREHOUSE_SLOTS]; /* under `watching` */
};

static int confine(struct error *err, struct arena *arena, const cJSON *setup,
                   const struct warehouse_needs *needs)
{
    /* If the supervisor is killed, live on just long enough to cancel the server's queries. */
    if (needs->server_port)
        outlive_parent();
    if (json_true(setup, "no_sandbox"))
        return 0;
    struct sandbox sandbox = {
        .readable = needs->readable,
        .closed = json_strings(arena, json_get(setup, "closed")),
        .scratch = json_text(setup, "scratch"),
        .runs_engine = true,
        .server_port = needs->server_port,
    };
    return sandbox_enter(err, &sandbox);
}

/* Before the sandbox, which then leaves this process no network at all. */
static int reach_bridge(struct error *err, struct warehouse_config *config)
{
    const char *name = json_text(config->bridge, "socket");
    for (int i = 0; name && i < WAREHOUSE_SLOTS; i++)
        if ((config->bridge_sockets[i] = local_socket_connect(name)) < 0)
            return error_set(err, WAREHOUSE_BRIDGE_LOST);
    return 0;
}

static void open_warehouse(struct server *server, struct arena *arena, const cJSON *setup)
{
    struct warehouse_config config = {
        .output = json_get(setup, "output"),
        .project = json_text(setup, "project"),
        .duckdb = json_text_or(setup, "duckdb", ""),
        .scratch = json_text(setup, "scratch"),
        .readable = json_strings(arena, json_get(setup, "readable")),
        .timeout_ms = server->timeout_ms,
        .bridge = json_get(setup, "bridge"),
    };
    struct warehouse_needs needs;
    struct error *err = &server->failure;
    if (warehouse_prepare(&needs, err, arena, &config) == 0 && reach_bridge(err, &config) == 0 &&
        confine(err, arena, setup, &needs) == 0)
        server->warehouse = warehouse_open(&server->may_clear, err, arena, &config);
}

/* Interrupts again at every look, since an engine forgets one that comes between its steps. */
static bool interrupt_overdue(struct server *server, uint64_t time_ms)
{
    bool any = false;
    pthread_mutex_lock(&server->watching);
    for (int i = 0; i < WAREHOUSE_SLOTS && server->warehouse; i++) {
        if (server->slots[i].busy && server->slots[i].deadline_ms <= time_ms) {
            warehouse_interrupt(server->warehouse, i);
            any = true;
        }
    }
    pthread_mutex_unlock(&server->watching);
    return any;
}

/* Nothing was written, so there is nothing to close; but a server must hear that its query is off.
 */
static _Noreturn void leave(struct server *server)
{
    while (interrupt_overdue(server, UINT64_MAX))
        uv_sleep(5);
    _exit(0);
}

static void hurry_slow(struct server *server)
{
    pthread_mutex_lock(&server->watching);
    for (int i = 0; i < WAREHOUSE_SLOTS && server->warehouse; i++) {
        const struct slot *slot = &server->slots[i];
        if (slot->busy && slot->deadline_ms + WATCH_INTERVAL_MS <= clock_ms() + server->timeout_ms)
            warehouse_hurry(server->warehouse, i);
    }
    pthread_mutex_unlock(&server->watching);
}

static void cancel(struct server *server, int64_t id)
{
    pthread_mutex_lock(&server->watching);
    for (int i = 0; i < WAREHOUSE_SLOTS; i++)
        if (server->slots[i].id == id)
            server->slots[i].deadline_ms = 0;
    pthread_mutex_unlock(&server->watching);
}

static void allow(struct server *server, const cJSON *relations)
{
    json_each (relation, server->warehouse ? relations : NULL)
        warehouse_allow(server->warehouse, json_text(relation, "database"),
                        json_text(relation, "schema"), json_text_or(relation, "name", ""));
}

/* The first that is free, so that a server gets no more connections than are in use at once. */
static int claim_slot(struct server *server, int64_t id)
{
    int index = 0;
    pthread_mutex_lock(&server->watching);
    while (server->slots[index].busy)
        index++;
    server->slots[index] = (struct slot){true, id, clock_ms() + server->timeout_ms};
    pthread_mutex_unlock(&server->watching);
    return index;
}

/* Notices, which have no reply, take effect before the next line is read. */
static const cJSON *take_request(int *slot, struct arena *arena, struct server *server)
{
    struct error err;
    const cJSON *message;
    pthread_mutex_lock(&server->reading);
    while ((message = channel_receive(&err, arena, &server->channel)) &&
           json_get(message, "notice")) {
        if (json_is(message, "notice", "cancel"))
            cancel(server, json_int(message, "id", 0));
        else
            allow(server, json_get(message, "relations"));
    }
    if (!message)
        leave(server);
    *slot = claim_slot(server, json_int(message, "id", 0));
    pthread_mutex_unlock(&server->reading);
    return message;
}

static cJSON *answer(struct arena *arena, struct server *server, int slot, const cJSON *request)
{
    cJSON *reply = json_object(arena);
    struct error err;
    int rc = server->warehouse
                 ? warehouse_serve(reply, &err, arena, server->warehouse, slot, request)
                 : 0;
    pthread_mutex_lock(&server->watching);
    server->slots[slot].busy = false;
    bool overdue = clock_ms() >= server->slots[slot].deadline_ms;
    pthread_mutex_unlock(&server->watching);

    if (!server->warehouse) {
        reply_put_error(reply, &server->failure);
        json_put_bool(reply, "may_clear", server->may_clear);
    } else if (rc < 0) {
        if (warehouse_is_spoiled(&err)) {
            fprintf(stderr, "%s\n", err.message);
            _exit(1); /* the supervisor asks a new gateway */
        }
        if (overdue) {
            error_set(&err, "the query was stopped after %g s", (double)server->timeout_ms / 1000);
            error_hint(&err, "Allow it longer with --query-timeout.");
        }
        reply_put_error(reply, &err);
    }
    json_put_int(reply, "id", json_int(request, "id", 0));
    return reply;
}

static void serve(void *context)
{
    struct server *server = context;
    for (int rc = 0; rc == 0;) {
        struct arena *arena = arena_new();
        struct error err;
        int slot;
        const cJSON *request = take_request(&slot, arena, server);
        const cJSON *reply = answer(arena, server, slot, request);
        pthread_mutex_lock(&server->writing);
        rc = channel_send(&err, &server->channel, reply);
        pthread_mutex_unlock(&server->writing);
        arena_free(arena);
    }
    leave(server);
}

static _Noreturn void give_up(const char *reason)
{
    fprintf(stderr, "the gateway cannot start: %s\n", reason);
    _exit(2);
}

static void start_thread(struct server *server)
{
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, THREAD_STACK_BYTES};
    uv_thread_t thread;
    int rc = uv_thread_create_ex(&thread, &options, serve, server);
    if (rc < 0)
        give_up(uv_strerror(rc));
}

static int count_busy(struct server *server)
{
    int busy = 0;
    pthread_mutex_lock(&server->watching);
    for (int i = 0; i < WAREHOUSE_SLOTS; i++)
        busy += server->slots[i].busy;
    pthread_mutex_unlock(&server->watching);
    return busy;
}

int gateway_main(void)
{
    static struct server server = {
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .writing = PTHREAD_MUTEX_INITIALIZER,
        .watching = PTHREAD_MUTEX_INITIALIZER,
    };
    /* Whatever the engine prints goes to the log, and not among the replies. */
    server.channel = (struct channel){.input = STDIN_FILENO, .output = dup(STDOUT_FILENO)};
    dup2(STDERR_FILENO, STDOUT_FILENO);

    struct arena *arena = arena_new();
    struct error err;
    const cJSON *setup = channel_receive(&err, arena, &server.channel);
    if (!setup)
        give_up(err.message);
    server.timeout_ms = (uint64_t)json_int(setup, "timeout_ms", GATEWAY_QUERY_TIMEOUT_MS);
    open_warehouse(&server, arena, setup);

    int threads = 0;
    for (; threads < FIRST_THREADS; threads++)
        start_thread(&server);
    for (;;) {
        uv_sleep(WATCH_INTERVAL_MS);
        interrupt_overdue(&server, clock_ms());
        hurry_slow(&server);
        /* With every thread in a query, none would read a cancellation or the end of the input. */
        if (threads < WAREHOUSE_SLOTS && count_busy(&server) == threads) {
            start_thread(&server);
            threads++;
        }
    }
}
