#include "lib/warehouse/values.h"

#include "lib/base/buf.h"

const char *sql_of_rows(struct arena *arena, const struct sql_syntax *syntax,
                        const struct rows *rows)
{
    struct buf sql = buf_new(arena);
    strings names = {0};
    vec_each (column, &rows->columns) {
        vec_push(arena, &names, sql_quote_name(arena, syntax, column.name));
        buf_printf(&sql, "%scast(%s as %s) as %s", column_index ? ", " : "select ",
                   names.items[column_index], column.type, names.items[column_index]);
    }
    buf_add(&sql, " from (values ");
    /* VALUES cannot be empty. */
    for (size_t row = 0; row < rows->count || !row; row++) {
        for (size_t column = 0; column < names.count; column++) {
            const char *text = row < rows->count ? rows_text(rows, row, column) : NULL;
            buf_add(&sql, column ? ", " : row ? ", (" : "(");
            buf_add(&sql, text ? sql_quote_text(arena, syntax, text) : "null");
        }
        buf_add_char(&sql, ')');
    }
    buf_printf(&sql, ") as _given(%s)%s", strings_join(arena, &names, ", "),
               rows->count ? "" : " where false");
    return sql.text;
}
