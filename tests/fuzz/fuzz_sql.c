/* SQL through the parser and the binder, in every dialect, strictly and not, and through
 * the read-only guard. */
#include "lib/base/text.h"
#include "lib/sql/lineage.h"
#include "lib/sql/read_only.h"
#include "tests/fuzz/fuzz.h"

static void check_tree(struct arena *arena, struct sql *sql)
{
    struct span whole = {0, strlen(sql->text)};
    vec_each (query, &sql->queries) {
        assert(span_known(query->span) && span_holds(whole, query->span));
        vec_each (table, &query->tables)
            assert(table->owner == query && span_holds(whole, table->span));
        vec_each (join, &query->joins)
            assert(span_holds(join->span, join->name_span));
        vec_each (expr, &query->exprs)
            assert(expr->name && expr->query == query && span_holds(whole, expr->span));
    }
    vec_each (output, &sql->root->outputs)
        lineage_of_output(arena, output);
    lineage_of_rows(arena, sql);
}

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    (void)length;
    strings adapters =
        text_split(arena, "duckdb postgres redshift snowflake bigquery spark trino", " ");
    vec_each (adapter, &adapters) {
        struct sql_reading reading = {.syntax = syntax_of_adapter(adapter)};
        struct sql *sql = sql_read(err, arena, text, &reading);
        if (sql)
            check_tree(arena, sql);
        reading.is_strict = true;
        sql = sql_read(err, arena, text, &reading);
        assert(!sql || !sql->opaque_count);
        bool reads = read_only_query(err, arena, reading.syntax, text) != NULL;
        assert(read_only_script(err, arena, reading.syntax, text) == 0 || !reads ||
               strchr(text, ';'));
    }
}
