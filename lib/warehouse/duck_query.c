#include "lib/warehouse/duck_query.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/warehouse/duck_api.h"
#include "lib/warehouse/duck_values.h"

/* One line, without the excerpt of SQL that DuckDB appends. */
static int fail(struct error *err, const char *message)
{
    struct arena *arena = arena_new();
    message = message ? message : "DuckDB gave no reason";
    const char *excerpt = strstr(message, "\nLINE ");
    size_t length = excerpt ? (size_t)(excerpt - message) : strlen(message);
    const char *line = text_one_line(arena, arena_strndup(arena, message, length));
    error_set(err, "%s", text_shorten(arena, line, 1000));
    if (strstr(line, "disabled by configuration") || strstr(line, "Permission denied"))
        error_hint(err, "Queries read only the project's own files and the data files "
                        "that it names, and have no network.");
    arena_free(arena);
    return -1;
}

int duck_run(struct error *err, void *connection, const char *sql)
{
    struct duck_result result = {0};
    int rc = duck.query(connection, sql, &result) ? fail(err, duck.result_error(&result)) : 0;
    duck.destroy_result(&result);
    return rc;
}

static void *prepare_select(struct error *err, void *connection, const char *sql)
{
    void *statement = NULL;
    if (duck.prepare(connection, sql, &statement))
        fail(err, duck.prepare_error(statement));
    else if (duck.prepared_statement_type(statement) != DUCK_STATEMENT_SELECT)
        error_set(err, "the statement was refused: only a SELECT may run");
    else
        return statement;
    duck.destroy_prepare(&statement);
    return NULL;
}

/* Streams, so that a query with many more rows than are wanted is never held in memory. */
static int execute(struct collector *out, struct error *err, void *statement)
{
    struct duck_result result = {0};
    bool failed = duck.execute_prepared_streaming(statement, &result);
    int rc = failed ? 0 : duck_collect(out, err, &result);
    if (failed || duck.result_error(&result))
        rc = fail(err, duck.result_error(&result));
    duck.destroy_result(&result);
    duck.destroy_prepare(&statement);
    return rc;
}

/* For SQL whose columns are known to be text. */
static int select_text(struct collector *out, struct error *err, void *connection, const char *sql)
{
    void *statement = prepare_select(err, connection, sql);
    return statement ? execute(out, err, statement) : -1;
}

int duck_describe(columns *out, struct error *err, struct arena *arena, void *connection,
                  const char *sql)
{
    struct collector described = collector_new(arena);
    if (select_text(&described, err, connection, arena_printf(arena, "describe %s", sql)) < 0)
        return -1;
    *out = (columns){0};
    for (size_t row = 0; row < described.rows.count; row++)
        vec_push(arena, out,
                 (struct column){rows_text(&described.rows, row, 0),
                                 rows_text(&described.rows, row, 1)});
    return 0;
}

/* Costs two more binds, but works for every type. */
static int select_through_casts(struct collector *out, struct error *err, void *connection,
                                const char *sql)
{
    columns described;
    const char *cast = arena_printf(out->arena, "select cast(columns(*) as varchar) from query(%s)",
                                    sql_quote_text(out->arena, sql));
    if (duck_describe(&described, err, out->arena, connection, sql) < 0 ||
        select_text(out, err, connection, cast) < 0)
        return -1;
    if (described.count == out->rows.columns.count)
        out->rows.columns = described;
    return 0;
}

int duck_select(struct collector *out, struct error *err, void *connection, const char *sql)
{
    void *statement = prepare_select(err, connection, sql);
    if (!statement)
        return -1;
    if (duck_can_collect(statement))
        return execute(out, err, statement);
    duck.destroy_prepare(&statement);
    return select_through_casts(out, err, connection, sql);
}

const char *duck_select_value(struct error *err, struct arena *arena, void *connection,
                              const char *sql)
{
    struct collector out = collector_new(arena);
    if (select_text(&out, err, connection, sql) < 0)
        return NULL;
    const char *value = rows_text(&out.rows, 0, 0);
    return value ? value : "";
}

const char *duck_serialize(struct error *err, struct arena *arena, void *connection,
                           const char *sql)
{
    struct collector out = collector_new(arena);
    void *statement =
        prepare_select(err, connection, "select system.main.json_serialize_sql($1::varchar)");
    if (!statement)
        return NULL;
    if (duck.bind_varchar(statement, 1, sql)) {
        duck.destroy_prepare(&statement);
        error_set(err, "the SQL is not valid UTF-8");
        return NULL;
    }
    return execute(&out, err, statement) < 0 ? NULL : rows_text(&out.rows, 0, 0);
}
