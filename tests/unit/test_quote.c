#include "lib/sql/tree.h"
#include "lib/warehouse/dialects/dialects.h"
#include "tests/unit/unit.h"

static void test_each_dialect_reads_back_what_it_quotes(struct arena *arena)
{
    const struct sql_syntax *all[] = {&duckdb_syntax,   &postgres_syntax, &snowflake_syntax,
                                      &bigquery_syntax, &redshift_syntax, &spark_syntax,
                                      &trino_syntax};
    const char *odd = "a'b''\"c`d\\'e\n--f\\";
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const char *text =
            arena_printf(arena, "select %s as %s", sql_quote_text(arena, all[i], odd),
                         sql_quote_name(arena, all[i], odd));
        const struct sql *sql =
            sql_read(&(struct error){0}, arena, text, &(struct sql_reading){.syntax = all[i]});
        REQUIRE(sql && sql->root->outputs.count == 1);
        EXPECT_TEXT(sql->root->outputs.items[0]->expr->name, odd);
        EXPECT_TEXT(sql->root->outputs.items[0]->name, odd);
    }
}

static void test_a_name_is_bare_only_where_it_folds_back(struct arena *arena)
{
    EXPECT_TEXT(sql_plain_name(arena, &snowflake_syntax, "ORDER_ID"), "order_id");
    EXPECT_TEXT(sql_plain_name(arena, &snowflake_syntax, "order_id"), "\"order_id\"");
    EXPECT_TEXT(sql_plain_name(arena, &snowflake_syntax, "SAMPLE"), "\"SAMPLE\"");
    EXPECT_TEXT(sql_plain_name(arena, &bigquery_syntax, "hash"), "`hash`");
    EXPECT_TEXT(sql_quote_relation(arena, &bigquery_syntax, "a-b", "c", "d"), "`a-b.c.d`");
}

static void test_a_row_is_spelled_item_by_item(struct arena *arena)
{
    struct speller speller = {arena, &bigquery_dialect, false};
    EXPECT_TEXT(SPELL(&speller, ROW_TEXT, "a, f(b, c), ',', [1, 2]"),
                "to_json_string(struct(a as _1, f(b, c) as _2, ',' as _3, [1, 2] as _4))");
    speller.dialect = &redshift_dialect;
    EXPECT(!SPELL(&speller, RECENT_FRAME, "1"));
}

int main(void)
{
    RUN(test_each_dialect_reads_back_what_it_quotes);
    RUN(test_a_name_is_bare_only_where_it_folds_back);
    RUN(test_a_row_is_spelled_item_by_item);
    return unit_finish();
}
