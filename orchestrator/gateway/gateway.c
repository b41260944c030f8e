#include "orchestrator/gateway/gateway.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/clock.h"
#include "lib/base/digest.h"
#include "lib/base/map.h"
#include "lib/base/text.h"
#include "lib/os/child.h"
#include "lib/warehouse/warehouse.h"
#include "orchestrator/bridge/bridge.h"
#include "orchestrator/gateway/setup.h"

enum {
    FIRST_BACKOFF_MS = 50,
    LAST_BACKOFF_MS = 2000,
    SILENCE_GRACE_MS = 30000, /* past the query timeout, which the process itself enforces */
    STOP_GRACE_MS = 2000,
    MAX_KEPT_BYTES = 64 << 20,
    MAX_SENDS = 2, /* a request may be what kills the process */
};

struct pending {
    struct pending *next;
    int64_t id;   /* shared by equal requests, of which one is sent */
    char key[33]; /* empty if it may not be shared */
    cJSON *request;
    int sends;
    void (*on_reply)(void *context, const cJSON *reply); /* NULL once forgotten */
    void *context;
};

struct gateway {
    struct arena *arena;
    struct db db;
    struct gateway_setup setup;
    struct bridge *bridge; /* NULL for a driver of our own */
    struct child *child;   /* NULL between processes */
    VEC(struct child *) ended;
    cJSON *permit; /* the notice of what untrusted SQL may read */
    bool permit_sent;

    struct pending *pending;
    int64_t last_id;
    struct warehouse_usage *usage;
    /* Both workers ask many of the same questions. */
    struct arena *kept;
    struct map kept_replies; /* by key */
    size_t kept_bytes;
};

static void send_pending(struct gateway *gateway, struct pending *pending);

static void finish(struct pending *pending, const cJSON *reply)
{
    if (pending->on_reply)
        pending->on_reply(pending->context, reply);
    cJSON_Delete(pending->request);
    free(pending);
}

static void fail(struct pending *pending, const struct error *err)
{
    cJSON *reply = cJSON_CreateObject();
    reply_put_error(reply, err);
    finish(pending, reply);
    cJSON_Delete(reply);
}

static void watch(struct gateway *gateway)
{
    child_set_deadline(gateway->child,
                       gateway->pending ? gateway->setup.timeout_ms + SILENCE_GRACE_MS : 0);
}

static void drop_kept(struct gateway *gateway)
{
    arena_free(gateway->kept);
    gateway->kept = NULL;
    gateway->kept_replies = (struct map){0};
    gateway->kept_bytes = 0;
}

static void keep(struct gateway *gateway, const struct pending *pending, const char *line,
                 size_t length)
{
    if (!gateway->db.dialect->locks_out_writers || !pending->key[0] || !gateway->child)
        return;
    if (gateway->kept_bytes + length > MAX_KEPT_BYTES)
        drop_kept(gateway);
    if (!gateway->kept)
        gateway->kept = arena_new();
    gateway->kept_bytes += length;
    map_put(gateway->kept, &gateway->kept_replies, arena_strdup(gateway->kept, pending->key),
            arena_strndup(gateway->kept, line, length));
}

/* Unlinks the requests with this id, as a list. */
static struct pending *take_pending(struct gateway *gateway, int64_t id)
{
    struct pending *taken = NULL;
    for (struct pending **link = &gateway->pending; *link;) {
        struct pending *pending = *link;
        if (pending->id == id) {
            *link = pending->next;
            pending->next = taken;
            taken = pending;
        } else {
            link = &pending->next;
        }
    }
    return taken;
}

static void finish_all(struct pending *list, cJSON *reply)
{
    cJSON_DeleteItemFromObjectCaseSensitive(reply, "id");
    for (struct pending *next; list; list = next) {
        next = list->next;
        finish(list, reply);
    }
    cJSON_Delete(reply);
}

static void on_line(void *context, char *line, size_t length)
{
    struct gateway *gateway = context;
    cJSON *reply = cJSON_ParseWithLength(line, length);
    struct pending *answered = take_pending(gateway, json_int(reply, "id", 0));
    warehouse_usage_add(gateway->usage, json_get(reply, "usage"));
    if (answered && !json_get(reply, "error"))
        keep(gateway, answered, line, length);
    if (gateway->child)
        watch(gateway);
    finish_all(answered, reply);
}

static void on_end(void *context)
{
    struct gateway *gateway = context;
    if (!gateway->child)
        return; /* we stopped it */
    const struct child_end *end = child_ended(gateway->child);
    struct error err;
    error_set(&err, "the gateway %s", child_describe_end(gateway->arena, end));
    vec_push(gateway->arena, &gateway->ended, gateway->child);
    drop_kept(gateway);
    gateway->child = NULL;
    struct pending *orphans = gateway->pending;
    gateway->pending = NULL;
    while (orphans) {
        struct pending *pending = orphans;
        orphans = pending->next;
        if (pending->on_reply && pending->sends < MAX_SENDS && !end->timed_out)
            send_pending(gateway, pending);
        else
            fail(pending, &err);
    }
}

static int start_process(struct error *err, struct gateway *gateway)
{
    if (gateway->bridge) {
        const char *socket = bridge_socket(err, gateway->bridge);
        if (!socket)
            return -1;
        cJSON *greeting = json_get(gateway->setup.message, "bridge");
        json_put_text(greeting, "socket", socket);
        json_put_int(greeting, "bytes_spent", gateway->usage->bytes);
    }
    struct child_spec spec = {
        .env = gateway->setup.environment.items,
        .cwd = gateway->setup.project,
        .on_line = on_line,
        .on_end = on_end,
        .context = gateway,
    };
    gateway->child = child_start_role(err, "__gateway", &spec);
    if (!gateway->child)
        return -1;
    gateway->permit_sent = false;
    child_send(gateway->child, gateway->setup.message);
    return 0;
}

static void stop_process(struct gateway *gateway)
{
    struct child *child = gateway->child;
    drop_kept(gateway);
    if (!child)
        return;
    gateway->child = NULL;
    child_close_input(child);
    child_set_deadline(child, STOP_GRACE_MS);
    child_wait(child);
    child_free(child);
}

static void send_pending(struct gateway *gateway, struct pending *pending)
{
    struct error err;
    if (!gateway->child && start_process(&err, gateway) < 0) {
        fail(pending, &err);
        return;
    }
    if (!gateway->permit_sent &&
        (gateway->bridge || json_is(pending->request, "op", "query_untrusted"))) {
        child_send(gateway->child, gateway->permit);
        gateway->permit_sent = true;
    }
    pending->sends++;
    if (!gateway->bridge) /* which counts its own */
        gateway->usage->statements += json_is(pending->request, "op", "catalog") ? 2 : 1;
    pending->next = gateway->pending;
    gateway->pending = pending;
    child_send(gateway->child, pending->request);
    watch(gateway);
}

bool gateway_serves(const char *op)
{
    return warehouse_serves(op);
}

static void write_key(struct pending *pending)
{
    struct arena *arena = arena_new();
    const char *text = json_print(arena, pending->request);
    if (!json_is(pending->request, "op", "query_untrusted"))
        snprintf(pending->key, sizeof pending->key, "%s", digest_hex(arena, text, strlen(text)));
    arena_free(arena);
}

static const struct pending *find_awaited(const struct gateway *gateway, const char *key)
{
    for (const struct pending *pending = gateway->pending; pending && *key; pending = pending->next)
        if (pending->on_reply && text_equal(pending->key, key))
            return pending;
    return NULL;
}

void gateway_forward(struct gateway *gateway, const cJSON *request,
                     void (*on_reply)(void *context, const cJSON *reply), void *context)
{
    struct pending *pending = heap_alloc(sizeof *pending);
    *pending =
        (struct pending){.request = cJSON_CreateObject(), .on_reply = on_reply, .context = context};
    if (!gateway) {
        fail(pending, &(struct error){.message = "this run has no connection to the warehouse"});
        return;
    }
    /* Field by field, so that a worker cannot pass a notice off as a request. */
    json_put_text(pending->request, "op", json_text(request, "op"));
    json_put_text(pending->request, "sql", json_text(request, "sql"));
    json_put_int(pending->request, "max_rows", json_int(request, "max_rows", 0));
    write_key(pending);
    const char *kept = map_get(&gateway->kept_replies, pending->key);
    if (kept) {
        finish_all(pending, cJSON_Parse(kept));
        return;
    }
    const struct pending *twin = find_awaited(gateway, pending->key);
    pending->id = twin ? twin->id : ++gateway->last_id;
    json_put_int(pending->request, "id", pending->id);
    if (twin) {
        pending->next = gateway->pending;
        gateway->pending = pending;
    } else {
        send_pending(gateway, pending);
    }
}

void gateway_forget(struct gateway *gateway, const void *context)
{
    for (struct pending *pending = gateway ? gateway->pending : NULL; pending;
         pending = pending->next) {
        if (pending->context != context || !pending->on_reply)
            continue;
        pending->on_reply = NULL;
        if (find_awaited(gateway, pending->key))
            continue;
        cJSON *notice = cJSON_CreateObject();
        json_put_text(notice, "notice", "cancel");
        json_put_int(notice, "id", pending->id);
        child_send(gateway->child, notice);
        cJSON_Delete(notice);
    }
}

struct awaited {
    cJSON *reply;
    bool done;
};

static void keep_reply(void *context, const cJSON *reply)
{
    *(struct awaited *)context = (struct awaited){cJSON_Duplicate(reply, true), true};
}

static cJSON *await_reply(struct arena *arena, struct gateway *gateway, const cJSON *request)
{
    struct awaited awaited = {0};
    gateway_forward(gateway, request, keep_reply, &awaited);
    events_wait(&awaited.done);
    return json_own(arena, awaited.reply);
}

static cJSON *call(struct error *err, struct arena *arena, struct db *db, const cJSON *request)
{
    cJSON *reply = await_reply(arena, db->context, request);
    return reply_check(err, reply) < 0 ? NULL : reply;
}

struct db *gateway_db(struct gateway *gateway)
{
    return &gateway->db;
}

int gateway_wait_ready(struct error *err, struct gateway *gateway, uint64_t patience_ms,
                       void (*on_wait)(const char *reason))
{
    cJSON *request = json_object(gateway->arena);
    json_put_text(request, "op", "query");
    json_put_text(request, "sql", "select 1");
    uint64_t started = clock_ms();
    for (uint64_t backoff_ms = FIRST_BACKOFF_MS;;
         backoff_ms *= backoff_ms < LAST_BACKOFF_MS ? 2 : 1) {
        const cJSON *reply = await_reply(gateway->arena, gateway, request);
        if (reply_check(err, reply) == 0)
            return 0;
        /* Each try gets a new process, whose sandbox admits the files that exist by then. */
        stop_process(gateway);
        const char *end = gateway->bridge ? bridge_describe_end(gateway->bridge) : NULL;
        if (end)
            return error_set(err, "the bridge to dbt's adapter %s", end);
        uint64_t waited_ms = clock_ms() - started;
        if (!json_true(reply, "may_clear") || waited_ms >= patience_ms)
            return -1;
        if (on_wait && backoff_ms == FIRST_BACKOFF_MS)
            on_wait(err->message);
        events_sleep(backoff_ms < patience_ms - waited_ms ? backoff_ms : patience_ms - waited_ms);
    }
}

void gateway_allow(struct gateway *gateway, const char *database, const char *schema,
                   const char *name)
{
    cJSON *relation = json_put_object(json_list(gateway->permit, "relations"), NULL);
    json_put_text(relation, "database", database);
    json_put_text(relation, "schema", schema);
    json_put_text(relation, "name", name);
    gateway->permit_sent = false;
}

void gateway_allow_files(struct gateway *gateway, const char *pattern)
{
    if (gateway->db.dialect->reads_files && gateway_setup_widen(&gateway->setup, pattern))
        stop_process(gateway);
}

struct gateway *gateway_start(struct error *err, const struct gateway_spec *spec)
{
    struct arena *arena = arena_new();
    struct gateway *gateway = NEW(arena, struct gateway);
    const struct dialect *dialect = warehouse_dialect(err, spec->output);
    if (!dialect || gateway_setup_make(&gateway->setup, err, arena, spec, dialect) < 0) {
        arena_free(arena);
        return NULL;
    }
    gateway->arena = arena;
    gateway->bridge = spec->bridge;
    gateway->usage = spec->usage ? spec->usage : NEW(arena, struct warehouse_usage);
    gateway->db = (struct db){.call = call, .context = gateway, .dialect = dialect};
    gateway->permit = json_object(arena);
    json_put_text(gateway->permit, "notice", "allow");
    if (start_process(err, gateway) == 0)
        return gateway;
    gateway_stop(gateway);
    return NULL;
}

void gateway_stop(struct gateway *gateway)
{
    if (!gateway)
        return;
    stop_process(gateway);
    struct error err;
    error_set(&err, "the gateway was stopped");
    while (gateway->pending) {
        struct pending *pending = gateway->pending;
        gateway->pending = pending->next;
        fail(pending, &err);
    }
    vec_each (child, &gateway->ended)
        child_free(child);

    arena_free(gateway->arena);
}
