/* The driver of every warehouse that dbt's own adapter reaches for us. Each slot is a socket to the
 * bridge; orchestrator/bridge/bridge_server.py gives the protocol. */
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/clock.h"
#include "lib/base/text.h"
#include "lib/sql/read_only.h"
#include "lib/sql/tree.h"
#include "lib/warehouse/driver.h"

enum {
    INTERRUPT_POLL_MS = 50,
    IMPORT_PATIENCE_MS = 25000, /* which the first login gets on top of a query's time */
};

struct slot {
    struct channel channel;
    atomic_bool interrupted;
    uint64_t deadline_ms;         /* of the first login, which no one can interrupt yet; else 0 */
    struct warehouse_usage usage; /* these two are of the request in hand */
    bool may_clear;
};

struct link {
    const struct dialect *dialect;
    struct slot slots[WAREHOUSE_SLOTS];
};

static int prepare(struct warehouse_needs *needs, struct error *err, struct arena *arena,
                   const struct warehouse_config *config)
{
    (void)needs, (void)err, (void)arena, (void)config;
    signal(SIGPIPE, SIG_IGN); /* a bridge that has ended is reported, like any other failure */
    return 0;
}

static cJSON *new_request(struct arena *arena, const char *op)
{
    cJSON *request = json_object(arena);
    json_put_text(request, "op", op);
    return request;
}

static int send_message(struct error *err, struct slot *slot, const cJSON *message)
{
    return channel_send(err, &slot->channel, message) < 0 ? error_set(err, WAREHOUSE_BRIDGE_LOST)
                                                          : 0;
}

/* The bridge answers a cancelled request at once, and ends its query in its own time. */
static int await_reply(struct error *err, struct arena *arena, struct slot *slot)
{
    struct pollfd socket = {.fd = slot->channel.input, .events = POLLIN};
    while (poll(&socket, 1, INTERRUPT_POLL_MS) <= 0) {
        if (slot->deadline_ms && clock_ms() > slot->deadline_ms) {
            error_set(err, "dbt's adapter did not log in to the warehouse in time");
            return error_hint(err,
                              "`dbt debug` tests the login, and --query-timeout allows it longer.");
        }
        if (slot->interrupted)
            return send_message(err, slot, new_request(arena, "cancel"));
    }
    return 0;
}

static const cJSON *exchange(struct error *err, struct arena *arena, struct slot *slot,
                             const cJSON *request)
{
    slot->interrupted = false;
    if (send_message(err, slot, request) < 0 || await_reply(err, arena, slot) < 0)
        return NULL;
    const cJSON *reply = channel_receive(err, arena, &slot->channel);
    if (!reply) {
        error_format(err, WAREHOUSE_BRIDGE_LOST);
        return NULL;
    }
    warehouse_usage_add(&slot->usage, json_get(reply, "usage"));
    slot->may_clear = json_true(reply, "may_clear");
    return reply_check(err, reply) < 0 ? NULL : reply;
}

static void release_slot(void *slot)
{
    lines_release(&((struct slot *)slot)->channel.lines);
}

static int open_link(struct connections *out, bool *may_clear, struct error *err,
                     struct arena *arena, const struct warehouse_config *config)
{
    struct link *link = NEW(arena, struct link);
    link->dialect = dialect_find(json_text(config->output, "type"));
    cJSON *hello = json_own(arena, cJSON_Duplicate(config->bridge, true));
    json_put_copy(hello, "output", config->output);
    json_put_int(hello, "timeout_ms", (int64_t)config->timeout_ms);
    for (int i = 0; i < WAREHOUSE_SLOTS; i++) {
        struct slot *slot = &link->slots[i];
        slot->channel.input = slot->channel.output = config->bridge_sockets[i];
        arena_defer(arena, release_slot, slot);
        if (send_message(err, slot, hello) < 0)
            return -1;
    }
    link->slots[0].deadline_ms = clock_ms() + config->timeout_ms + IMPORT_PATIENCE_MS;
    const cJSON *reply = exchange(err, arena, link->slots, new_request(arena, "open"));
    link->slots[0].deadline_ms = 0;
    *may_clear = link->slots[0].may_clear;
    *out = (struct connections){.database = json_text_or(reply, "database", ""),
                                .schema = json_text(reply, "schema"),
                                .state = link};
    return reply ? 0 : -1;
}

static const char *without_terminator(struct arena *arena, const struct sql *sql, const char *text)
{
    const struct tokens *tokens = sql->tokens;
    size_t count = tokens->list.count;
    while (count > 1 && text[tokens->list.items[count - 1].span.start] == ';')
        count--;
    return arena_strndup(arena, text, tokens->list.items[count - 1].span.end);
}

/* Where the number of a closing `LIMIT n` starts, or NULL. */
static const char *closing_limit(const struct sql *sql, const char *text)
{
    struct span clause = sql->root->clauses[CLAUSE_LIMIT];
    if (clause.end != strlen(text) ||
        strncasecmp(text + clause.start, "limit", strlen("limit")) != 0)
        return NULL;
    const char *number = text + clause.start + strlen("limit");
    number += strspn(number, " \t\r\n");
    return *number && !number[strspn(number, DIGITS)] ? number : NULL;
}

/* Spark gathers a whole result before it gives a row, so each has a LIMIT. An engine may drop the
 * order of a subquery or refuse its repeated names, so a query is enclosed only where nothing else
 * will do. */
static const char *statement_for(struct error *err, struct arena *arena, const struct link *link,
                                 const char *text, size_t max_rows)
{
    const struct sql *sql = read_only_query(err, arena, link->dialect->syntax, text);
    if (!sql)
        return NULL;
    text = without_terminator(arena, sql, text);
    if (max_rows >= INT32_MAX)
        return text;
    const char *number = sql->root->limited ? closing_limit(sql, text) : NULL;
    if (number)
        return strtoull(number, NULL, 10) <= max_rows
                   ? text
                   : arena_printf(arena, "%.*s%zu", (int)(number - text), text, max_rows + 1);
    if (sql->root->limited)
        return arena_printf(arena, "select * from (%s) as _limited limit %zu", text, max_rows + 1);
    return arena_printf(arena, "%s limit %zu", text, max_rows + 1);
}

static void put_cap(cJSON *request, const char *key, size_t cap)
{
    json_put_int(request, key, cap < INT32_MAX ? (int64_t)cap : INT32_MAX);
}

static int query(struct collector *out, struct error *err, void *state, int index, const char *sql,
                 const struct permit *permit)
{
    (void)permit; /* the guard has judged it */
    struct link *link = state;
    if (out->sieve)
        return 0; /* an empty one proves nothing, and no table's hashes cross the network */
    if (!(sql = statement_for(err, out->arena, link, sql, out->max_rows)))
        return -1;
    cJSON *request = new_request(out->arena, "query");
    json_put_text(request, "sql", sql);
    put_cap(request, "max_rows", out->max_rows);
    put_cap(request, "max_value_bytes", out->max_value_bytes);
    put_cap(request, "max_bytes",
            out->enough_bytes < out->max_bytes ? out->enough_bytes : out->max_bytes);
    const struct rows *rows =
        db_rows_of(out->arena, exchange(err, out->arena, &link->slots[index], request));
    if (!rows)
        return -1;
    out->rows.columns = rows->columns;
    for (size_t row = 0; row < rows->count && collector_wants_row(out); row++) {
        for (size_t column = 0; column < rows->columns.count; column++) {
            const char *text = rows_text(rows, row, column);
            if (collector_add(err, out, text, text ? strlen(text) : 0) < 0)
                return -1;
        }
    }
    out->rows.truncated |= rows->truncated;
    return 0;
}

static int describe(columns *out, struct error *err, struct arena *arena, void *state, int index,
                    const char *sql)
{
    struct link *link = state;
    if (!(sql = statement_for(err, arena, link, sql, SIZE_MAX)))
        return -1;
    cJSON *request = new_request(arena, "describe");
    json_put_text(request, "sql", sql);
    const struct rows *rows = db_rows_of(arena, exchange(err, arena, &link->slots[index], request));
    if (!rows)
        return -1;
    *out = rows->columns;
    return 0;
}

static const cJSON *ask(struct error *err, struct arena *arena, void *state, int index,
                        const cJSON *request)
{
    return exchange(err, arena, &((struct link *)state)->slots[index], request);
}

static void account(cJSON *reply, void *state, int index)
{
    struct slot *slot = &((struct link *)state)->slots[index];
    warehouse_usage_put(json_put_object(reply, "usage"), slot->usage);
    if (slot->may_clear)
        json_put_bool(reply, "may_clear", true);
    slot->usage = (struct warehouse_usage){0};
    slot->may_clear = false;
}

static void interrupt(void *state, int index)
{
    ((struct link *)state)->slots[index].interrupted = true;
}

const struct driver bridge_driver = {
    .prepare = prepare,
    .open = open_link,
    .query = query,
    .describe = describe,
    .interrupt = interrupt,
    .ask = ask,
    .account = account,
};
