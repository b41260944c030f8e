/* The real gateway process, confined: this program, started again as `__gateway`. */
#include <signal.h>
#include <unistd.h>

#include "lib/dbt/manifest.h"
#include "lib/os/child.h"
#include "orchestrator/gateway/gateway.h"
#include "tests/unit/duck_file.h"
#include "tests/unit/unit.h"

#define SHOP "\"type\": \"duckdb\", \"path\": \"shop.duckdb\""
#define ENDLESS "select count(*) from range(1000000000000000) where hash(range) = 9"

static struct error err;
static const char *project, *outside;
static struct duck_file writer;

static void stop(void *gateway)
{
    gateway_stop(gateway);
}

static struct gateway *start(struct arena *arena, const char *settings, struct gateway_spec spec)
{
    const char *output = settings ? arena_printf(arena, "{%s}", settings) : NULL;
    spec.output = output ? json_parse(&err, arena, output, strlen(output)) : NULL;
    spec.project = project;
    spec.python = path_join(arena, path_real(arena, "."), test_python());
    struct gateway *gateway = gateway_start(&err, &spec);
    arena_defer(arena, stop, gateway);
    return gateway;
}

/* The first value, or the error. */
static const char *ask(struct arena *arena, struct gateway *gateway, const char *sql)
{
    const struct rows *rows = db_query(&err, arena, gateway_db(gateway), sql, 1);
    return rows ? rows_text(rows, 0, 0) : err.message;
}

static void it_reads_the_project_and_writes_nothing(struct arena *arena)
{
    struct gateway *gateway = start(arena, SHOP, (struct gateway_spec){0});
    REQUIRE(gateway && gateway_wait_ready(&err, gateway, 0, NULL) == 0);
    EXPECT_TEXT(ask(arena, gateway, "from over_csv"), "7");
    EXPECT_TEXT(ask(arena, gateway, "from over_parquet"), "1");
    EXPECT(strstr(ask(arena, gateway, "from read_text('profiles.yml')"), "Permission"));
    EXPECT(strstr(ask(arena, gateway, "from read_text('.env')"), "Permission"));
    EXPECT(strstr(ask(arena, gateway, "from over_outside"), "Permission"));
    const char *const writes[] = {"copy orders to 'out.csv'", "copy orders to 'shop.duckdb'",
                                  "attach 'new.duckdb'",      "attach '../raw.duckdb' (read_only)",
                                  "delete from orders",       "set enable_external_access = true"};
    for (size_t i = 0; i < COUNT_OF(writes); i++)
        EXPECT(!db_query(&err, arena, gateway_db(gateway), writes[i], 1));
    EXPECT(!file_exists(path_join(arena, project, "out.csv")));
    EXPECT(!file_exists(path_join(arena, project, "new.duckdb")));

    EXPECT(!db_query_untrusted(&err, arena, gateway_db(gateway), "from over_csv", 1));
    gateway_allow(gateway, "shop", "main", "over_csv");
    EXPECT(db_query_untrusted(&err, arena, gateway_db(gateway), "from over_csv", 1));
    EXPECT_TEXT(ask(arena, gateway, "select count(*) from orders"), "1");
}

static void it_honours_the_safe_part_of_the_profile(struct arena *arena)
{
    struct gateway *gateway = start(
        arena,
        SHOP ", \"schema\": \"marts\", \"extensions\": [\"json\", {\"name\": \"absent\"}],"
             "\"config_options\": {\"access_mode\": \"read_write\", \"threads\": 1},"
             "\"settings\": {\"TimeZone\": \"Asia/Tokyo\", \"integer_division\": true,"
             "  \"s3_region\": \"x\", \"autoinstall_known_extensions\": true},"
             "\"attach\": [{\"path\": \"../raw.duckdb\"}, {\"path\": \"not_built_yet.duckdb\"},"
             "  {\"path\": \"password=hunter2\", \"type\": \"postgres\", \"alias\": \"crm\"}]",
        (struct gateway_spec){0});
    REQUIRE(gateway && gateway_wait_ready(&err, gateway, 0, NULL) == 0);
    EXPECT_TEXT(ask(arena, gateway, "select timestamptz '2024-01-01 00:00:00+00'"),
                "2024-01-01 09:00:00+09");
    EXPECT_TEXT(ask(arena, gateway, "select 7 / 2"), "3");
    EXPECT_TEXT(ask(arena, gateway, "select current_setting('access_mode')"), "read_only");
    EXPECT_TEXT(ask(arena, gateway, "select current_setting('autoinstall_known_extensions')"),
                "false");
    EXPECT_TEXT(ask(arena, gateway, "from raw.main.events"), "3");

    const struct catalog *catalog = db_catalog(&err, arena, gateway_db(gateway));
    REQUIRE(catalog && catalog_find(catalog, "raw", "main", "events"));
    const char *reason = catalog_unreachable(catalog, "crm");
    EXPECT(reason && !strstr(reason, "hunter2"));
    EXPECT(!catalog_unreachable(catalog, "not_built_yet"));

    gateway_allow(gateway, "shop", "marts", "orders");
    const struct rows *rows =
        db_query_untrusted(&err, arena, gateway_db(gateway), "from orders", 1);
    EXPECT(rows && rows_int(rows, 0, 0) == 2);
    EXPECT_TEXT(ask(arena, gateway, "from orders"), "1");
}

static void it_reads_the_files_that_the_manifest_names(struct arena *arena)
{
    const char *text =
        "{\"metadata\": {\"project_name\": \"shop\", \"dbt_schema_version\":"
        " \"https://schemas.getdbt.com/dbt/manifest/v12.json\"},"
        " \"nodes\": {\"model.shop.m\": {\"unique_id\": \"model.shop.m\", \"name\": \"m\","
        "  \"resource_type\": \"model\", \"package_name\": \"shop\","
        "  \"compiled_code\": \"select '../private', 'x' as \\\"a.csv\\\" from '../one.csv'\"}},"
        " \"sources\": {\"source.shop.lake.b\": {\"unique_id\": \"source.shop.lake.b\","
        "  \"resource_type\": \"source\", \"package_name\": \"shop\", \"source_name\": \"lake\","
        "  \"name\": \"b\", \"relation_name\": \"read_csv('../lake/b*', delim = ',')\"}}}";
    const struct manifest *manifest = manifest_parse(&err, arena, text, strlen(text));
    struct gateway *gateway = start(arena, SHOP, (struct gateway_spec){0});
    REQUIRE(manifest && gateway);
    gateway_admit(gateway, manifest);
    EXPECT_TEXT(ask(arena, gateway, "from over_outside"), "8");
    EXPECT_TEXT(ask(arena, gateway, "from '../one.csv'"), "9");
    EXPECT(strstr(ask(arena, gateway, "from '../private/c.csv'"), "Permission"));
}

static void on_wait_unexpected(const char *reason)
{
    EXPECT_TEXT(reason, "no wait");
}

static void what_cannot_clear_fails_at_once(struct arena *arena)
{
    const char *const cases[][3] = {
        {"\"type\": \"clickhouse\"", "\"clickhouse\" is not supported", "--target"},
        {"\"type\": \"duckdb\"", "in memory", "Set `path`"},
        {"\"type\": \"duckdb\", \"path\": \"md:shop?motherduck_token=hunter2\"", "MotherDuck",
         "local file"},
        {"\"type\": \"duckdb\", \"path\": \"absent.duckdb\"", "does not exist", "dbt build"},
        {"\"type\": \"duckdb\", \"path\": \"broken.duckdb\"", "cannot open", "`path`"},
        {"\"type\": \"duckdb\", \"path\": \"future.duckdb\"", "cannot open", "newer DuckDB"},
        {"\"type\": \"postgres\", \"host\": \"127.0.0.1\"", "has no `port`", "profiles.yml"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct gateway *gateway = start(arena, cases[i][0], (struct gateway_spec){0});
        EXPECT(!gateway || gateway_wait_ready(&err, gateway, 1000, on_wait_unexpected) < 0);
        EXPECT_TEXT(strstr(err.message, cases[i][1]) ? cases[i][1] : err.message, cases[i][1]);
        EXPECT_TEXT(strstr(err.hint, cases[i][2]) ? cases[i][2] : err.hint, cases[i][2]);
        EXPECT(!strstr(err.message, "hunter2"));
    }
    EXPECT(!file_exists(path_join(arena, project, "absent.duckdb")));
}

static void release_lock(const char *reason)
{
    EXPECT(strstr(reason, "is locked by"));
    duck_file_close(&writer);
}

static void a_lock_is_waited_for(struct arena *arena)
{
    const char *path = path_join(arena, project, "shop.duckdb");
    writer = duck_file_open(arena, path, "read_write");
    struct arena *running = arena_new();
    struct gateway *gateway = start(running, SHOP, (struct gateway_spec){0});
    EXPECT(gateway_wait_ready(&err, gateway, 0, NULL) < 0);
    EXPECT(strstr(err.message, arena_printf(arena, "locked by process %d", getpid())));
    EXPECT(gateway_wait_ready(&err, gateway, 60000, release_lock) == 0);
    arena_free(running);
    writer = duck_file_open(arena, path, "read_write"); /* ends the test if the reader lingers */
    duck_file_close(&writer);
}

struct forwarded {
    bool done;
    struct error failure;
};

static void on_reply(void *context, const cJSON *reply)
{
    struct forwarded *forwarded = context;
    forwarded->done = true;
    reply_check(&forwarded->failure, reply);
}

static void forward(struct arena *arena, struct gateway *gateway, const char *sql,
                    struct forwarded *forwarded)
{
    cJSON *request = json_object(arena);
    json_put_text(request, "op", "query");
    json_put_text(request, "sql", sql);
    gateway_forward(gateway, request, on_reply, forwarded);
}

static void a_slow_query_holds_up_no_other(struct arena *arena)
{
    struct gateway *gateway = start(arena, SHOP, (struct gateway_spec){0});
    struct forwarded slow = {0};
    /* More than it has threads, so each must really be cancelled. */
    for (int i = 0; i <= WAREHOUSE_SLOTS; i++) {
        forward(arena, gateway, ENDLESS, &slow);
        EXPECT_TEXT(ask(arena, gateway, "select 5"), "5");
        gateway_forget(gateway, &slow);
        events_sleep(60);
    }
    EXPECT(!slow.done);
}

static void equal_requests_share_one_answer(struct arena *arena)
{
    struct gateway *gateway = start(arena, SHOP, (struct gateway_spec){0});
    struct forwarded dropped = {0}, kept = {0};
    const char *slow = "select max(hash(range)), random() from range(60000000)";
    forward(arena, gateway, slow, &dropped);
    forward(arena, gateway, slow, &kept);
    gateway_forget(gateway, &dropped);
    events_wait(&kept.done);
    EXPECT_TEXT(kept.failure.message, ""); /* though it was started again with more threads */
    EXPECT_TEXT(ask(arena, gateway, "select random()"), ask(arena, gateway, "select random()"));
}

static void a_query_times_out(struct arena *arena)
{
    struct gateway *gateway = start(arena, SHOP, (struct gateway_spec){.query_timeout_ms = 100});
    EXPECT_TEXT(ask(arena, gateway, ENDLESS), "the query was stopped after 0.1 s");
}

static void a_gateway_that_dies_is_replaced(struct arena *arena)
{
    struct gateway *gateway = start(arena, SHOP, (struct gateway_spec){0});
    gateway_allow(gateway, "shop", "main", "orders");
    REQUIRE(db_query_untrusted(&err, arena, gateway_db(gateway), "from orders", 1));
    FILE *children = fopen("/proc/thread-self/children", "r");
    char line[32] = "";
    REQUIRE(children);
    bool listed = fgets(line, sizeof line, children);
    fclose(children);
    REQUIRE(listed && kill((pid_t)strtol(line, NULL, 10), SIGKILL) == 0);
    EXPECT(db_query_untrusted(&err, arena, gateway_db(gateway), "from orders", 1));
}

/* A database whose header gives a storage version from the future. */
static void make_future_database(struct arena *arena)
{
    const char *path = duck_file_make(arena, project, "future.duckdb", "select 1");
    size_t length;
    char *bytes = file_read(&length, &err, arena, path, FILE_LIMIT_SOURCE);
    if (!bytes)
        memory_db_die(err.message);
    uint64_t head[2]; /* the checksum, an XOR of the later words times a constant; then "DUCK" */
    const uint64_t factor = 0xbf58476d1ce4e5b9;
    memcpy(head, bytes, sizeof head);
    uint64_t with_version_120 = (head[1] & UINT32_MAX) | 120ULL << 32;
    head[0] ^= (head[1] * factor) ^ (with_version_120 * factor);
    head[1] = with_version_120;
    memcpy(bytes, head, sizeof head);
    file_replace(&err, path, bytes, length);
}

static void make_project(struct arena *arena)
{
    outside = test_folder(arena);
    project = path_join(arena, outside, "shop");
    test_file(arena, project, "profiles.yml", "secret");
    test_file(arena, project, ".env", "secret");
    test_file(arena, project, "broken.duckdb", "not a database");
    test_file(arena, project, "data/a.csv", "n\n7\n");
    test_file(arena, outside, "lake/b.csv", "n\n8\n");
    test_file(arena, outside, "one.csv", "n\n9\n");
    test_file(arena, outside, "private/c.csv", "n\n10\n");
    duck_file_make(arena, outside, "raw.duckdb", "create table events as select 3");
    duck_file_make(arena, project, "shop.duckdb",
                   arena_printf(arena,
                                "set file_search_path = '%s';"
                                "create table orders as select 1 as id;"
                                "create schema marts; create table marts.orders as select 2 as id;"
                                "copy orders to '%s/data/a.parquet';"
                                "create view over_csv as from 'data/a.csv';"
                                "create view over_parquet as from read_parquet('data/*.parquet');"
                                "create view over_outside as from '../lake/b.csv'",
                                project, project));
    make_future_database(arena);
}

int main(int argc, char **argv)
{
    if (argc > 1 && text_equal(argv[1], "__gateway"))
        return gateway_main();
    struct arena *arena = arena_new();
    make_project(arena);
    RUN(it_reads_the_project_and_writes_nothing);
    RUN(it_honours_the_safe_part_of_the_profile);
    RUN(it_reads_the_files_that_the_manifest_names);
    RUN(what_cannot_clear_fails_at_once);
    RUN(a_lock_is_waited_for);
    RUN(a_slow_query_holds_up_no_other);
    RUN(equal_requests_share_one_answer);
    RUN(a_query_times_out);
    RUN(a_gateway_that_dies_is_replaced);
    arena_free(arena);
    return unit_finish();
}
