#include "lib/warehouse/db.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/tree.h"

static cJSON *call_channel(struct error *err, struct arena *arena, struct db *db,
                           const cJSON *request)
{
    return channel_call(err, arena, db->context, request);
}

struct db db_over_channel(struct channel *channel, const struct dialect *dialect)
{
    return (struct db){.call = call_channel, .context = channel, .dialect = dialect};
}

cJSON *db_request(const char *op, const char *sql, size_t max_rows)
{
    cJSON *request = cJSON_CreateObject();
    json_put_text(request, "op", op);
    json_put_text(request, "sql", sql);
    json_put_int(request, "max_rows", max_rows < INT32_MAX ? (int64_t)max_rows : INT32_MAX);
    return request;
}

static cJSON *send_sql(struct error *err, struct arena *arena, struct db *db, const char *op,
                       const char *sql, size_t max_rows)
{
    cJSON *request = db_request(op, sql, max_rows);
    cJSON *reply = db->call(err, arena, db, request);
    cJSON_Delete(request);
    return reply;
}

static columns read_columns(struct arena *arena, const cJSON *reply)
{
    columns list = {0};
    const cJSON *type = json_first(json_get(reply, "types"));
    json_each (name, json_get(reply, "names")) {
        vec_push(arena, &list, (struct column){name->valuestring, cJSON_GetStringValue(type)});
        type = type ? type->next : NULL;
    }
    return list;
}

struct rows *db_rows_of(struct arena *arena, const cJSON *reply)
{
    if (!reply)
        return NULL;
    const cJSON *values = json_get(reply, "values");
    struct rows *rows = NEW(arena, struct rows);
    rows->columns = read_columns(arena, reply);
    rows->truncated = json_true(reply, "truncated");
    rows->values = NEW_ARRAY(arena, const char *, json_count(values));
    size_t cells = 0;
    json_each (value, values)
        rows->values[cells++] = cJSON_GetStringValue(value);
    rows->count = rows->columns.count ? cells / rows->columns.count : 0;
    return rows;
}

struct rows *db_query(struct error *err, struct arena *arena, struct db *db, const char *sql,
                      size_t max_rows)
{
    return db_rows_of(arena, send_sql(err, arena, db, "query", sql, max_rows));
}

struct rows *db_query_untrusted(struct error *err, struct arena *arena, struct db *db,
                                const char *sql, size_t max_rows)
{
    return db_rows_of(arena, send_sql(err, arena, db, "query_untrusted", sql, max_rows));
}

int db_describe(columns *out, struct error *err, struct arena *arena, struct db *db,
                const char *sql)
{
    const cJSON *reply = send_sql(err, arena, db, "describe", sql, 0);
    if (!reply)
        return -1;
    *out = read_columns(arena, reply);
    return 0;
}

struct describer {
    struct db *db;
    struct error *err;
    bool was_cut_off;
};

/* What the warehouse refuses to describe is bound by rule. A timeout must not change the tree. */
static columns describe_or_none(struct arena *arena, void *context, const char *query)
{
    struct describer *describer = context;
    columns list = {0};
    if (!describer->was_cut_off &&
        db_describe(&list, describer->err, arena, describer->db, query) < 0)
        describer->was_cut_off = !describer->err->is_refusal;
    return list;
}

struct sql *db_read_sql(struct error *err, struct arena *arena, struct db *db, const char *text,
                        const struct sql_resolver *resolver)
{
    struct describer describer = {db, err, false};
    struct sql_reading reading = {
        .syntax = db->dialect->syntax, .resolver = resolver, .context = &describer};
    if (resolver && resolver->can_describe)
        reading.describe = describe_or_none;
    struct sql *sql = sql_read(err, arena, text, &reading);
    return describer.was_cut_off ? NULL : sql;
}

const char *rows_text(const struct rows *rows, size_t row, size_t column)
{
    bool present = row < rows->count && column < rows->columns.count;
    return present ? rows->values[row * rows->columns.count + column] : NULL;
}

int64_t rows_int(const struct rows *rows, size_t row, size_t column)
{
    const char *text = rows_text(rows, row, column);
    return text ? strtoll(text, NULL, 10) : 0;
}

const struct rows *rows_headed(struct arena *arena, const struct rows *rows, const strings *names)
{
    if (!rows)
        return NULL;
    struct rows *headed = NEW(arena, struct rows);
    *headed =
        (struct rows){.count = rows->count, .truncated = rows->truncated, .values = rows->values};
    vec_each (column, &rows->columns) {
        const char *name = column_index < names->count ? names->items[column_index] : column.name;
        vec_push(arena, &headed->columns, (struct column){name, column.type});
    }
    return headed;
}

void rows_put_json(cJSON *container, const char *key, const struct rows *rows)
{
    cJSON *table = json_put_object(container, key);
    cJSON *names = json_put_array(table, "columns");
    vec_each (column, &rows->columns)
        json_put_text(names, NULL, column.name);
    cJSON *list = json_put_array(table, "rows");
    for (size_t row = 0; row < rows->count; row++) {
        cJSON *cells = json_put_array(list, NULL);
        for (size_t column = 0; column < rows->columns.count; column++) {
            const char *text = rows_text(rows, row, column);
            json_put(cells, NULL, text ? cJSON_CreateString(text) : cJSON_CreateNull());
        }
    }
}

/* PostgreSQL keeps the first 63 bytes of a name, less a character that they would split. */
static bool is_clipped(const char *kept, const char *name)
{
    enum { NAME_BYTES = 63 };
    size_t length = NAME_BYTES;
    if (!kept || !name || strnlen(name, NAME_BYTES + 1) <= NAME_BYTES)
        return false;
    while (length && ((unsigned char)name[length] & 0xC0) == 0x80)
        length--;
    return strlen(kept) == length && strncasecmp(kept, name, length) == 0;
}

int columns_find(const columns *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->items[i].name, name))
            return (int)i;
    for (size_t i = 0; i < list->count; i++)
        if (text_equal_nocase(list->items[i].name, name) || is_clipped(list->items[i].name, name))
            return (int)i;
    return -1;
}
