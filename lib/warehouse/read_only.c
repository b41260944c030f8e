#include "lib/warehouse/read_only.h"

#include "lib/sql/tree.h"

const struct sql *read_only_check(struct error *err, struct arena *arena,
                                  const struct sql_syntax *syntax, const char *text)
{
    const struct sql *sql =
        sql_read(err, arena, text, &(struct sql_reading){.syntax = syntax, .is_strict = true});
    if (!sql) {
        error_format_context(err, "the query was not sent, since it is not known to only read");
        err->is_refusal = false;
    }
    return sql;
}
