/* SQL through DuckDB's parser, then our conversion, location and binding. */
#include "lib/sql/tree.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/memory_db.h"

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    static struct arena *lasting;
    static struct db *db;
    if (!lasting) {
        lasting = arena_new();
        db = memory_db(lasting, NULL);
    }
    const struct sql *sql = sql_read(err, arena, db, text, NULL);
    if (!sql)
        return;
    vec_each (query, &sql->queries) {
        assert(query->span.end <= length);
        vec_each (expr, &query->exprs)
            assert(expr->span.end <= length);
    }
}
