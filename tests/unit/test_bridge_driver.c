/* The gateway's end of the bridge, with this test at the other end of its sockets. */
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "lib/warehouse/catalog.h"
#include "lib/warehouse/warehouse.h"
#include "tests/unit/unit.h"

static struct error err;

struct rig {
    struct db db;
    struct warehouse *warehouse;
    struct channel bridge; /* of the first slot */
    int sockets[WAREHOUSE_SLOTS][2];
    const cJSON *reply; /* the gateway's last */
};

static void close_rig(void *object)
{
    struct rig *rig = object;
    for (int i = 0; i < WAREHOUSE_SLOTS; i++) {
        close(rig->sockets[i][0]);
        close(rig->sockets[i][1]);
    }
    lines_release(&rig->bridge.lines);
}

static cJSON *call(struct error *failure, struct arena *arena, struct db *db, const cJSON *request)
{
    struct rig *rig = db->context;
    cJSON *reply = json_object(arena);
    rig->reply = reply;
    return warehouse_serve(reply, failure, arena, rig->warehouse, 0, request) < 0 ? NULL : reply;
}

static cJSON *parse(struct arena *arena, const char *text)
{
    return json_parse(&err, arena, text, strlen(text));
}

static void will_reply(struct arena *arena, struct rig *rig, const char *reply)
{
    channel_send(&err, &rig->bridge, parse(arena, reply));
}

static const cJSON *received(struct arena *arena, struct rig *rig)
{
    return channel_receive(&err, arena, &rig->bridge);
}

static struct rig *open_rig(struct arena *arena)
{
    struct rig *rig = NEW(arena, struct rig);
    struct warehouse_config config = {
        .output = parse(arena, "{\"type\": \"trino\", \"schema\": \"shop\"}"),
        .bridge = parse(arena, "{\"run\": \"r\"}")};
    for (int i = 0; i < WAREHOUSE_SLOTS; i++) {
        socketpair(AF_UNIX, SOCK_STREAM, 0, rig->sockets[i]);
        config.bridge_sockets[i] = rig->sockets[i][0];
    }
    arena_defer(arena, close_rig, rig);
    rig->bridge = (struct channel){.input = rig->sockets[0][1], .output = rig->sockets[0][1]};
    rig->db = (struct db){.call = call, .context = rig, .dialect = dialect_find("trino")};
    will_reply(arena, rig, "{\"database\": \"lake\"}");
    rig->warehouse = warehouse_open(&(bool){false}, &err, arena, &config);
    EXPECT(json_is(received(arena, rig), "run", "r"));
    EXPECT(json_is(received(arena, rig), "op", "open"));
    return rig;
}

static const char *sent_for(struct arena *arena, struct rig *rig, const char *sql)
{
    will_reply(arena, rig, "{\"names\": [\"a\"], \"values\": []}");
    return db_query(&err, arena, &rig->db, sql, 5) ? json_text(received(arena, rig), "sql") : NULL;
}

static void only_a_limited_select_is_sent(struct arena *arena)
{
    struct rig *rig = open_rig(arena);
    const char *const writes[] = {"insert into t select 1", "select 1; drop table t",
                                  "with a as (select 1) insert into t select * from a", ""};
    for (size_t i = 0; i < COUNT_OF(writes); i++) {
        EXPECT(!db_query(&err, arena, &rig->db, writes[i], 1) && !err.is_refusal);
        EXPECT(db_describe(&(columns){0}, &err, arena, &rig->db, writes[i]) < 0 && !err.is_refusal);
    }
    EXPECT(!db_query_untrusted(&err, arena, &rig->db, "select * from secrets", 1));
    /* These are the first that the bridge gets. */
    EXPECT_TEXT(sent_for(arena, rig, "select a from t order by a; -- end"),
                "select a from t order by a limit 6");
    EXPECT_TEXT(sent_for(arena, rig, "select a from t limit 99 -- end"), "select a from t limit 6");
    EXPECT_TEXT(sent_for(arena, rig, "select a from t fetch first 99 rows only"),
                "select * from (select a from t fetch first 99 rows only) as _limited limit 6");
    EXPECT_TEXT(sent_for(arena, rig, "select a from t order by a LIMIT 99"),
                "select a from t order by a LIMIT 6");
    EXPECT_TEXT(sent_for(arena, rig, "select a from t order by a limit 2"),
                "select a from t order by a limit 2");
}

static void replies_keep_their_meaning(struct arena *arena)
{
    struct rig *rig = open_rig(arena);
    will_reply(arena, rig,
               "{\"names\": [\"a\"], \"values\": [\"1\", null], \"truncated\": true,"
               " \"usage\": {\"statements\": 2, \"bytes\": 5000000000}}");
    const struct rows *rows = db_query(&err, arena, &rig->db, "select 1", 2);
    REQUIRE(rows && rows->count == 2 && rows->truncated && !rows_text(rows, 1, 0));
    EXPECT(json_int(json_get(rig->reply, "usage"), "bytes", 0) == 5000000000);

    will_reply(arena, rig, "{\"error\": \"no such column\", \"is_refusal\": true}");
    EXPECT(!db_query(&err, arena, &rig->db, "select 1", 2) && err.is_refusal);
    EXPECT(json_int(json_get(rig->reply, "usage"), "bytes", -1) == 0);

    will_reply(arena, rig, "{\"error\": \"down\", \"may_clear\": true}");
    EXPECT(!db_query(&err, arena, &rig->db, "select 1", 2) && !err.is_refusal);
    EXPECT(json_true(rig->reply, "may_clear") && !warehouse_is_spoiled(&err));

    shutdown(rig->bridge.output, SHUT_WR);
    EXPECT(!db_query(&err, arena, &rig->db, "select 1", 2) && warehouse_is_spoiled(&err));
}

static void the_catalog_is_of_the_projects_relations(struct arena *arena)
{
    struct rig *rig = open_rig(arena);
    warehouse_allow(rig->warehouse, NULL, NULL, "Orders");
    will_reply(
        arena, rig,
        "{\"names\": [\"\", \"\", \"\", \"\", \"\", \"\"], \"unreachable\": {\"far\": \"no\"},"
        " \"values\": [\"lake\", \"shop\", \"orders\", \"false\", \"id\", \"bigint\"],"
        " \"changes\": [{\"database\": \"lake\", \"schema\": \"shop\", \"name\": \"orders\","
        " \"at\": 7}]}");
    const struct catalog *catalog = db_catalog(&err, arena, &rig->db);
    REQUIRE(catalog);
    EXPECT_TEXT(json_print(arena, json_get(received(arena, rig), "relations")),
                "[[\"lake\",\"shop\",\"Orders\"]]");
    const struct relation *orders = catalog_find(catalog, NULL, NULL, "Orders");
    REQUIRE(orders && orders->columns.count == 1);
    EXPECT(catalog_changed_at(catalog, orders) == 7);
    EXPECT_TEXT(catalog_unreachable(catalog, "far"), "no");
}

int main(void)
{
    RUN(only_a_limited_select_is_sent);
    RUN(replies_keep_their_meaning);
    RUN(the_catalog_is_of_the_projects_relations);
    return unit_finish();
}
