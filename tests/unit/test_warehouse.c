#include "agents/facts/probe.h"
#include "lib/base/buf.h"
#include "lib/warehouse/spell.h"
#include "tests/unit/memory_db.h"
#include "tests/unit/unit.h"

static struct db *db;
static struct error err;

static const char *value_of(struct arena *arena, const char *sql)
{
    const struct rows *rows = db_query(&err, arena, db, sql, 1);
    return rows ? rows_text(rows, 0, 0) : err.message;
}

static void values_read_as_duckdb_prints_them(struct arena *arena)
{
    const char *const values[] = {
        "true",
        "-127::tinyint",
        "7::smallint",
        "-2147483647",
        "9223372036854775807",
        "18446744073709551615::ubigint",
        "-170141183460469231731687303715884105727::hugeint",
        "1.50",
        "-0.05::decimal(9,2)",
        "0::decimal(18,3)",
        "12345678901234567890.123456789::decimal(38,9)",
        "5::decimal(4,0)",
        "0.1::float",
        "1e100",
        "'nan'::double",
        "date '0001-01-01'",
        "'infinity'::date",
        "timestamp '2024-02-29 01:02:03.456'",
        "''",
        "'twelve bytes'",
        "'thirteen byte'",
        "'naïve ☃'",
        "'{\"a\": 1}'::json",
        "null::integer",
        "[1, null]",
        "{'a': 'b'}",
        "interval 3 day",
        "time '01:02'",
        "timestamptz '2024-01-01 00:00:00+00'",
        "'a'::enum('a', 'b')",
        "'\\x00'::blob",
        "5::uinteger",
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const char *sql =
            arena_printf(arena, "select v, cast(v as varchar) from (select %s as v)", values[i]);
        const struct rows *rows = db_query(&err, arena, db, sql, 1);
        columns list;
        REQUIRE(rows && rows->count == 1 && db_describe(&list, &err, arena, db, sql) == 0);
        EXPECT_TEXT(rows_text(rows, 0, 0), rows_text(rows, 0, 1));
        EXPECT(type_family_of(list.items[0].type) != TYPE_UNKNOWN);
    }
}

static void results_are_capped(struct arena *arena)
{
    const struct rows *rows =
        db_query(&err, arena, db, "select * from range(1000000000000) -- all", 3000);
    REQUIRE(rows);
    EXPECT(rows->count == 3000 && rows->truncated && rows_int(rows, 2999, 0) == 2999);
    rows = db_query(&err, arena, db, "from range(3);", 3);
    EXPECT(rows && rows->count == 3 && !rows->truncated);

    rows =
        db_query(&err, arena, db, "select range from range(99999) order by 1 desc limit 99998", 2);
    EXPECT(rows && rows->truncated && rows_int(rows, 1, 0) == 99997);

    const char *cut = value_of(arena, "select repeat('é', 100000)");
    EXPECT(strlen(cut) < 66000 && text_ends_with(cut, "é…"));
    EXPECT(!db_query(&err, arena, db, "select repeat('x', 60000) from range(1000)", 1000));
    EXPECT_TEXT(err.message, "the result is larger than 8 MiB");
    EXPECT(strlen(value_of(arena, "select 'a' || chr(0) || 'b'")) == 3);
}

static void a_failure_after_the_first_rows_is_a_failure(struct arena *arena)
{
    EXPECT(!db_query(&err, arena, db,
                     "select if(range < 300000, range, error('late')) from range(400000)", 400000));
    EXPECT(strstr(err.message, "late"));
}

static void only_one_select_runs(struct arena *arena)
{
    const char *const statements[] = {"delete from orders",
                                      "select 1; delete from orders",
                                      "create table made as select 1",
                                      "with one as (select 1) delete from orders",
                                      "set threads = 1",
                                      ""};
    columns list;
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        EXPECT(!db_query(&err, arena, db, statements[i], 1));
        EXPECT(db_describe(&list, &err, arena, db, statements[i]) < 0);
    }
    EXPECT_TEXT(value_of(arena, "select count(*) from orders"), "2");
}

static void describing_runs_nothing(struct arena *arena)
{
    columns list;
    REQUIRE(db_describe(&list, &err, arena, db,
                        "select id, error('ran')::date as \"Day\" from orders -- note") == 0);
    EXPECT(list.count == 2 && columns_find(&list, "day") == 1);
    EXPECT_TEXT(list.items[1].type, "DATE");
}

static void the_catalog_finds_names_as_duckdb_does(struct arena *arena)
{
    const struct catalog *catalog = db_catalog(&err, arena, db);
    REQUIRE(catalog && catalog_count(catalog) == 4);
    const struct relation *odd = catalog_find(catalog, "MEMORY", "raw.1", "3:A\"B");
    REQUIRE(odd && odd->is_view && odd->columns.count == 2);
    EXPECT_TEXT(odd->sql, "\"memory\".\"raw.1\".\"3:a\"\"b\"");
    EXPECT_TEXT(odd->columns.items[0].name, "c1:x");
    EXPECT_TEXT(odd->columns.items[1].type, "DECIMAL(3,2)");
    const struct relation *orders = catalog_find(catalog, NULL, NULL, "Orders");
    REQUIRE(orders && !orders->is_view);
    EXPECT(catalog_find(catalog, NULL, "memory", "orders") == orders);
    EXPECT(catalog_find(catalog, NULL, "raw.1", "orders") != orders);
    EXPECT(!catalog_find(catalog, "other", "main", "orders"));
    EXPECT(!catalog_find(catalog, NULL, NULL, "3:a\"b"));
}

static void untrusted_sql_reads_the_project(struct arena *arena)
{
    const char *const texts[] = {
        "select * from orders;",
        "from MAIN.Orders",
        "from memory.orders",
        "from \"memory\".main.orders where id in (select id from orders)",
        "with a as (from orders), b as (from a) from b union all from a",
        "with payroll as (select 1) from payroll",
        "with recursive n(i) as (select 1 union all select i + 1 from n where i < 3) from n",
        "from range(3), unnest([1]), (values (1))",
        "describe orders",
        "summarize orders",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const struct rows *rows = db_query_untrusted(&err, arena, db, texts[i], 5);
        EXPECT_TEXT(rows && rows->count ? texts[i] : err.message, texts[i]);
    }
}

static void untrusted_sql_reads_nothing_else(struct arena *arena)
{
    const char *const texts[] = {
        "from payroll",
        "from \"raw.1\".orders",
        "from 'profiles.yml'",
        "from read_text('.env')",
        "from glob('*')",
        "from information_schema.tables",
        "from duckdb_settings()",
        "from query('from payroll')",
        "from query_table('payroll')",
        "show tables",
        "describe payroll",
        "select (select max(pay) from payroll)",
        "from orders order by (from payroll)",
        "from range((select count(*) from payroll))",
        "from orders union all from payroll",
        "pivot payroll on pay in (1) using count(*)",
        "with payroll as (from payroll) from payroll",
        "with a as (from payroll), payroll as (select 1) from a",
        "with recursive payroll as (from payroll union all select 1 where false) from payroll",
        "from (with payroll as (select 1) from payroll), payroll",
        "with payroll as (select 1) from main.payroll",
        "select current_setting('temp_directory')",
        "select ('threads').CURRENT_SETTING()",
        "select json_serialize_plan('from payroll')",
        "from enable_logging()",
        "from orders limit (select count(*) from payroll)",
        "select sum(id) over (rows (select 1 from payroll) preceding) from orders",
        "select sum(id) over w from orders window w as (order by (from payroll))",
        "select columns(c -> c = current_setting('threads')) from orders",
        "select * replace ((from payroll) as id) from orders",
        "from orders pivot (count(*) for id in (from payroll))",
        "from p: payroll",
        "select (summarize 'profiles.yml')",
        "with tables as (select 1) from (describe tables)",
        "with recursive payroll as (select 1 union from payroll union select 2) from payroll",
        "select 1; select 2",
        "delete from orders",
        "copy orders to 'out.csv'",
        "with gone as (delete from orders returning *) from gone",
        "",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        bool refused =
            !db_query_untrusted(&err, arena, db, texts[i], 5) && strstr(err.message, "refused");
        EXPECT_TEXT(refused ? "refused" : texts[i], "refused");
    }
}

static const char *digest_of(struct arena *arena, const char *rows)
{
    struct speller speller = {arena, db->dialect, false};
    return value_of(arena, arena_printf(arena, "select %s from (values %s) t(a, b)",
                                        SPELL(&speller, ROWS_DIGEST, "a, b"), rows));
}

static void a_digest_is_of_the_multiset_of_rows(struct arena *arena)
{
    const char *digest = digest_of(arena, "(1, 2), (3, null), (1, 2)");
    EXPECT_TEXT(digest_of(arena, "(3, null), (1, 2), (1, 2)"), digest);
    const char *const others[] = {"(1, 2), (3, null)", "(1, null), (3, 2), (1, 2)",
                                  "(2, 1), (3, null), (2, 1)", "(5, 5), (3, null), (5, 5)"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        EXPECT(!text_equal(digest_of(arena, others[i]), digest));
}

static bool proves_distinct(struct arena *arena, const char *value, int rows, int stated_rows)
{
    strings values = {0};
    vec_push(arena, &values, value);
    return probe_hashes_differ(prober_new(arena, db), &values,
                               arena_printf(arena, "range(%d) t(i)", rows), stated_rows) == YES;
}

static void hashes_prove_only_distinct_values_distinct(struct arena *arena)
{
    EXPECT(proves_distinct(arena, "i::text", 300000, 300000));
    EXPECT(proves_distinct(arena, "i % 1000, i // 1000", 300000, 300000));
    EXPECT(proves_distinct(arena, "i", 0, 0));
    EXPECT(!proves_distinct(arena, "(i % 299999)::text", 300000, 300000));
    EXPECT(!proves_distinct(arena, "i * 0", 300000, 300000));
    EXPECT(!proves_distinct(arena, "i", 300001, 300000));
    EXPECT(!proves_distinct(arena, "if(i < 300000, i, error('late'))", 900000, 300000));
    EXPECT(!proves_distinct(arena, "i", 1, INT32_MAX));
}

static void the_stable_hash_is_of_the_md5(struct arena *arena)
{
    struct speller speller = {arena, db->dialect, false};
    const char *sql = SPELL(&speller, SELECT_ALONE, SPELL(&speller, STABLE_HASH, "'a'"));
    EXPECT_TEXT(value_of(arena, sql),
                "437525872965688371"); /* its last 8 bytes, little-endian, >> 4 */
}

static void a_dense_count_is_a_distinct_count(struct arena *arena)
{
    struct speller speller = {arena, db->dialect, false};
    const char *count = SPELL(&speller, DISTINCT_DENSE, "v", "-3", "900");
    const char *from = "from (values (-3), (900), (7), (7), (null)) t(v)";
    EXPECT_TEXT(value_of(arena, arena_printf(arena, "select %s %s", count, from)), "3");
    EXPECT_TEXT(value_of(arena, arena_printf(arena, "select %s %s where false", count, from)), "0");
}

static void quoted_text_and_names_come_back_whole(struct arena *arena)
{
    const char *const pieces[] = {"'", "\"", "\\", "--", "/*", ";", "$$", "\n", " ", "é", "a", "?"};
    unsigned seed = 1;
    for (int round = 0; round < 50; round++) {
        struct buf text = buf_new(arena);
        for (int i = 0; i <= round % 7; i++)
            buf_add(&text, pieces[(size_t)rand_r(&seed) % COUNT_OF(pieces)]);
        const struct rows *rows = db_query(
            &err, arena, db,
            arena_printf(arena, "select %s as %s", sql_quote_text(arena, &duckdb_syntax, text.text),
                         sql_plain_name(arena, &duckdb_syntax, text.text)),
            1);
        REQUIRE(rows);
        EXPECT_TEXT(rows_text(rows, 0, 0), text.text);
        EXPECT_TEXT(rows->columns.items[0].name, text.text);
    }
}

static void every_reserved_word_is_quoted(struct arena *arena)
{
    const struct rows *words = db_query(&err, arena, db,
                                        "select keyword_name from duckdb_keywords() where "
                                        "keyword_category in ('reserved', 'type_function')",
                                        1000);
    REQUIRE(words && words->count > 50);
    for (size_t i = 0; i < words->count; i++) {
        const char *word = rows_text(words, i, 0);
        const char *sql = arena_printf(arena, "select %s from (select 7 as %s)",
                                       sql_plain_name(arena, &duckdb_syntax, word),
                                       sql_quote_name(arena, &duckdb_syntax, word));
        EXPECT_TEXT(text_equal(value_of(arena, sql), "7") ? word : NULL, word);
    }
    EXPECT_TEXT(sql_plain_name(arena, &duckdb_syntax, "order_id"), "order_id");
    EXPECT_TEXT(sql_plain_name(arena, &duckdb_syntax, "ID"), "\"ID\"");
}

static void types_fall_into_families(struct arena *arena)
{
    (void)arena;
    const struct {
        const char *type;
        enum type_family family;
    } cases[] = {
        {"int4", TYPE_INTEGER},
        {" BIGINT", TYPE_INTEGER},
        {"character varying(10)", TYPE_TEXT},
        {"numeric(10, 2)", TYPE_DECIMAL},
        {"double precision", TYPE_FLOAT},
        {"timestamp(3) with time zone", TYPE_TIMESTAMP},
        {"time without time zone", TYPE_TIME},
        {"interval", TYPE_OTHER},
        {"integer[]", TYPE_NESTED},
        {"DECIMAL(9,2)[3]", TYPE_NESTED},
        {"array<string>", TYPE_NESTED},
        {"ENUM('a[', 'array')", TYPE_TEXT},
        {"my_domain", TYPE_UNKNOWN},
        {"", TYPE_UNKNOWN},
        {NULL, TYPE_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT(type_family_of(cases[i].type) == cases[i].family);
}

int main(void)
{
    struct arena *arena = arena_new();
    db = memory_db(arena, "create table orders as from (values (1), (2)) t(id);"
                          "create table payroll as select 1 as pay;"
                          "create schema \"raw.1\"; create table \"raw.1\".orders (id int);"
                          "create view \"raw.1\".\"3:a\"\"b\" as select 1 as \"c1:x\", 1.50 as y");
    memory_db_allow(db, "orders");
    RUN(results_are_capped);
    RUN(a_failure_after_the_first_rows_is_a_failure);
    RUN(only_one_select_runs);
    RUN(describing_runs_nothing);
    RUN(the_catalog_finds_names_as_duckdb_does);
    RUN(untrusted_sql_reads_the_project);
    RUN(untrusted_sql_reads_nothing_else);
    RUN(a_digest_is_of_the_multiset_of_rows);
    RUN(hashes_prove_only_distinct_values_distinct);
    RUN(the_stable_hash_is_of_the_md5);
    RUN(a_dense_count_is_a_distinct_count);
    RUN(quoted_text_and_names_come_back_whole);
    RUN(every_reserved_word_is_quoted);
    RUN(values_read_as_duckdb_prints_them); /* from here on, every column is cast */
    RUN(results_are_capped);
    RUN(a_failure_after_the_first_rows_is_a_failure);
    RUN(only_one_select_runs);
    RUN(types_fall_into_families);
    arena_free(arena);
    return unit_finish();
}
