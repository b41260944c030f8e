/* The gateway as its callers see it, whether they are a worker or the supervisor. */
#pragma once

#include "lib/base/channel.h"
#include "lib/sql/relation.h"
#include "lib/warehouse/dialect.h"

struct db {
    /* Sends one request and waits. A reply that failed becomes the error. */
    cJSON *(*call)(struct error *err, struct arena *arena, struct db *db, const cJSON *request);
    void *context;
    const struct dialect *dialect;
};

/* A worker's db: its requests go up the pipe to the supervisor. */
struct db db_over_channel(struct channel *channel, const struct dialect *dialect);

/* Where a value of a "sample" request is cut. */
enum { SAMPLE_VALUE_BYTES = 200 };

/* Every value is the warehouse's own text for it, or NULL. Booleans are "true" and "false".
 * A value past 64 KiB is cut, and ends in "…". A result past 8 MiB is an error. */
struct rows {
    columns columns; /* names only: db_describe gives the types */
    size_t count;
    bool truncated;      /* the query had more rows than were asked for */
    const char **values; /* row after row */
};

/* Every table and view, with its columns. */
struct catalog;

struct rows *db_query(struct error *err, struct arena *arena, struct db *db, const char *sql,
                      size_t max_rows);
/* For SQL from an LLM or an MCP client: one SELECT, over the project's own relations only. */
struct rows *db_query_untrusted(struct error *err, struct arena *arena, struct db *db,
                                const char *sql, size_t max_rows);
/* The columns that a query would give, without running it. */
int db_describe(columns *out, struct error *err, struct arena *arena, struct db *db,
                const char *sql);
/* The SQL as a bound tree, read in this warehouse's dialect. `resolver` may be NULL. */
struct sql_resolver;
struct sql *db_read_sql(struct error *err, struct arena *arena, struct db *db, const char *text,
                        const struct sql_resolver *resolver);
struct catalog *db_catalog(struct error *err, struct arena *arena, struct db *db);

/* A request for `db->call`, which the caller must delete; and the rows of its reply, or NULL. */
cJSON *db_request(const char *op, const char *sql, size_t max_rows);
struct rows *db_rows_of(struct arena *arena, const cJSON *reply);

const char *rows_text(const struct rows *rows, size_t row, size_t column);
/* 0 for NULL, and for a cell that is not there. */
int64_t rows_int(const struct rows *rows, size_t row, size_t column);
/* The same rows, with other names for their first columns: ones that a warehouse might refuse as
 * aliases. NULL for NULL. */
const struct rows *rows_headed(struct arena *arena, const struct rows *rows, const strings *names);
/* Puts {"columns": [name], "rows": [[text or null]]} under `key`. */
void rows_put_json(cJSON *container, const char *key, const struct rows *rows);
/* The index of a name, by exact case first; or -1. */
int columns_find(const columns *list, const char *name);

/* Finds a name as the warehouse would. A NULL database or schema means the connection's own. */
const struct relation *catalog_find(const struct catalog *catalog, const char *database,
                                    const char *schema, const char *name);
/* Why a database that the profile attaches could not be read, or NULL. Its relations are absent
 * from the catalog, and yet may exist. */
const char *catalog_unreachable(const struct catalog *catalog, const char *database);
size_t catalog_count(const struct catalog *catalog);
struct sql_resolver sql_catalog_resolver(const struct catalog *catalog);
