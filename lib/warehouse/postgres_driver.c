#include <ctype.h>
#include <string.h>
#include <time.h>

#include "lib/base/buf.h"
#include "lib/warehouse/postgres_guard.h"
#include "lib/warehouse/postgres_session.h"

enum {
    RETRY_PAUSE_MS = 250,
    OUTAGE_PATIENCE_S = 10, /* for the whole outage, or every query would wait it out in turn */
    MAX_LOSSES = 3,         /* a query may be what kills its backend */
};

struct slot {
    struct postgres_session session;
    struct arena *arena;
    struct map type_names; /* by type_key */
};

struct server {
    struct postgres_profile profile;
    struct slot slots[WAREHOUSE_SLOTS];
    _Atomic time_t down_since; /* 0 while it answers */
};

static int prepare(struct warehouse_needs *needs, struct error *err, struct arena *arena,
                   const struct warehouse_config *config)
{
    struct postgres_profile profile;
    if (postgres_profile_read(&profile, err, arena, config) < 0)
        return -1;
    *needs = (struct warehouse_needs){profile.readable, profile.port};
    return postgres_load(err);
}

static void close_slot(void *object)
{
    struct slot *slot = object;
    postgres_disconnect(&slot->session);
    arena_free(slot->arena);
}

static int open_server(struct connections *out, bool *may_clear, struct error *err,
                       struct arena *arena, const struct warehouse_config *config)
{
    struct server *server = NEW(arena, struct server);
    if (postgres_profile_read(&server->profile, err, arena, config) < 0)
        return -1;
    for (struct slot *slot = server->slots; slot < server->slots + WAREHOUSE_SLOTS; slot++) {
        slot->session.profile = &server->profile;
        slot->session.timeout_ms = config->timeout_ms;
        slot->arena = arena_new();
        arena_defer(arena, close_slot, slot);
    }
    *out = (struct connections){.database = server->profile.database, .state = server};
    return postgres_connect(may_clear, err, &server->slots[0].session);
}

static int ensure_connected(struct error *err, struct server *server,
                            struct postgres_session *session)
{
    bool may_clear;
    while (!session->connection && postgres_connect(&may_clear, err, session) < 0) {
        if (!server->down_since)
            server->down_since = time(NULL);
        if (!may_clear || session->interrupted ||
            time(NULL) - server->down_since >= OUTAGE_PATIENCE_S)
            return -1;
        nanosleep(&(struct timespec){.tv_nsec = RETRY_PAUSE_MS * 1000000L}, NULL);
    }
    server->down_since = 0;
    return 0;
}

/* A lost connection is made again and the statement starts over: part of an answer is never kept.
 */
static int run(struct collector *out, struct error *err, struct server *server, struct slot *slot,
               struct postgres_statement *statement)
{
    const struct collector empty = *out;
    for (int losses = 1;; losses++) {
        bool lost;
        if (ensure_connected(err, server, &slot->session) < 0)
            return -1;
        int rc = postgres_transact(out, &lost, err, &slot->session, statement);
        if (!lost || losses == MAX_LOSSES)
            return rc;
        *out = empty;
        statement->types.count = 0;
    }
}

static struct rows *run_own(struct error *err, struct arena *arena, struct server *server,
                            struct slot *slot, const char *sql)
{
    struct collector *out = NEW(arena, struct collector);
    *out = collector_new(arena);
    struct postgres_statement statement = {.sql = sql, .search_path = "pg_catalog"};
    return run(out, err, server, slot, &statement) < 0 ? NULL : &out->rows;
}

static const char *type_key(struct arena *arena, struct postgres_type type)
{
    return arena_printf(arena, "(%u::oid, %d)", type.oid, type.modifier);
}

/* Asks the server only about types that this slot has not met. */
static int name_types(struct collector *out, struct error *err, struct server *server,
                      struct slot *slot, const struct postgres_statement *statement)
{
    struct arena *arena = out->arena;
    strings unknown = {0};
    vec_each (type, &statement->types)
        if (!map_get(&slot->type_names, type_key(arena, type)))
            strings_add_once(arena, &unknown, type_key(arena, type));
    if (unknown.count) {
        const struct rows *names =
            run_own(err, arena, server, slot,
                    arena_printf(arena, "select format_type(o, m) from (values %s) as t (o, m)",
                                 strings_join(arena, &unknown, ", ")));
        if (!names)
            return -1;
        for (size_t i = 0; i < unknown.count; i++)
            map_put(slot->arena, &slot->type_names, arena_strdup(slot->arena, unknown.items[i]),
                    arena_strdup(slot->arena, rows_text(names, i, 0)));
    }
    for (size_t i = 0; i < statement->types.count; i++)
        out->rows.columns.items[i].type =
            map_get(&slot->type_names, type_key(arena, statement->types.items[i]));
    return 0;
}

/* In a subquery the server accepts nothing but a SELECT, and the LIMIT spares it the rest. */
static const char *enclose(struct arena *arena, const char *sql, size_t max_rows)
{
    size_t length = strlen(sql);
    while (length && (sql[length - 1] == ';' || isspace((unsigned char)sql[length - 1])))
        length--;
    struct buf out = buf_new(arena);
    buf_printf(&out, "select * from (%.*s\n) as query", (int)length, sql);
    if (max_rows < INT32_MAX)
        buf_printf(&out, " limit %zu", max_rows + 1);
    return out.text;
}

static int judge(struct error *err, struct arena *arena, struct server *server, struct slot *slot,
                 struct postgres_statement statement, const struct permit *permit)
{
    struct collector unused = collector_new(arena);
    statement.describe_only = statement.wants_analysis = true;
    if (run(&unused, err, server, slot, &statement) < 0)
        return -1;
    if (!statement.analysis)
        return error_set(err, "the query was refused: the server did not say what it would read");
    const struct rows *used =
        run_own(err, arena, server, slot, postgres_guard_sql(arena, statement.analysis));
    return used ? postgres_guard_check(err, arena, used, permit) : -1;
}

static struct slot *claim(struct server *server, int index)
{
    server->slots[index].session.interrupted = false;
    return &server->slots[index];
}

static int query(struct collector *out, struct error *err, void *state, int index, const char *sql,
                 const struct permit *permit)
{
    struct slot *slot = claim(state, index);
    struct postgres_statement statement = {
        .sql = enclose(out->arena, sql, out->max_rows),
        .search_path = permit ? sql_quote_name(out->arena, &postgres_syntax, permit->schema) : NULL,
    };
    if (permit && judge(err, out->arena, state, slot, statement, permit) < 0)
        return -1;
    return run(out, err, state, slot, &statement);
}

static int describe(columns *out, struct error *err, struct arena *arena, void *state, int index,
                    const char *sql)
{
    struct slot *slot = claim(state, index);
    struct collector described = collector_new(arena);
    struct postgres_statement statement = {.sql = enclose(arena, sql, SIZE_MAX),
                                           .describe_only = true};
    if (run(&described, err, state, slot, &statement) < 0 ||
        name_types(&described, err, state, slot, &statement) < 0)
        return -1;
    *out = described.rows.columns;
    return 0;
}

static void interrupt(void *state, int index)
{
    ((struct server *)state)->slots[index].session.interrupted = true;
}

const struct driver postgres_driver = {
    .prepare = prepare,
    .open = open_server,
    .query = query,
    .describe = describe,
    .interrupt = interrupt,
    .catalog_sql =
        "select current_database(), n.nspname, c.relname, c.relkind = 'v', a.attname,"
        " pg_catalog.format_type(a.atttypid, a.atttypmod)"
        " from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace"
        " left join pg_catalog.pg_attribute a"
        "  on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped"
        " where c.relkind in ('r', 'p', 'v', 'm', 'f') and c.relpersistence <> 't'"
        "  and n.nspname not in ('pg_catalog', 'information_schema')"
        " order by c.oid, a.attnum",
    .search_path_sql = "select unnest(current_schemas(false))",
};
