#include "lib/warehouse/warehouse.h"

#include <pthread.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/warehouse/catalog.h"
#include "lib/warehouse/duck_api.h"
#include "lib/warehouse/guard.h"

enum {
    MAX_VALUE_BYTES = 64 << 10,
    MAX_RESULT_BYTES = 8 << 20,
    SAMPLE_BYTES = 1 << 20,
    MAX_UNTRUSTED_ROWS = 10000,
    MAX_UNTRUSTED_SQL_BYTES = 256 << 10,
};

struct warehouse {
    struct arena *arena; /* once open, used only under permit_lock */
    const struct dialect *dialect;
    const struct driver *driver;
    struct connections connections;
    pthread_rwlock_t permit_lock;
    struct permit permit;
};

/* One request on its way through. */
struct job {
    struct warehouse *warehouse;
    struct arena *arena;
    int slot;
    const char *sql;
    size_t max_rows;
    bool is_sample;
};

const struct dialect *warehouse_dialect(struct error *err, const cJSON *output)
{
    const char *adapter = output ? json_text_or(output, "type", "") : "duckdb";
    const struct dialect *dialect = dialect_find(adapter);
    if (!dialect) {
        error_format(err, "the adapter \"%s\" is not supported yet", adapter);
        error_format_hint(err,
                          "Use --target to choose a target of another type: duckdb, postgres, "
                          "trino, athena, spark, databricks, snowflake, bigquery or redshift.");
    }
    return dialect;
}

static const struct driver *driver_of(const struct dialect *dialect)
{
    if (text_equal(dialect->name, "duckdb"))
        return &duck_driver;
    return text_equal(dialect->name, "postgres") ? &postgres_driver : &bridge_driver;
}

bool warehouse_is_bridged(const struct dialect *dialect)
{
    return dialect && driver_of(dialect) == &bridge_driver;
}

static const struct driver *find_driver(struct error *err, const cJSON *output)
{
    const struct dialect *dialect = warehouse_dialect(err, output);
    return dialect ? driver_of(dialect) : NULL;
}

int warehouse_prepare(struct warehouse_needs *needs, struct error *err, struct arena *arena,
                      const struct warehouse_config *config)
{
    const struct driver *driver = find_driver(err, config->output);
    *needs = (struct warehouse_needs){0};
    if (!driver || driver->prepare(needs, err, arena, config) < 0)
        return -1;
    return driver == &duck_driver ? duck_load(err, config->duckdb) : 0;
}

struct warehouse *warehouse_open(bool *may_clear, struct error *err, struct arena *arena,
                                 const struct warehouse_config *config)
{
    const struct driver *driver = find_driver(err, config->output);
    *may_clear = false;
    if (!driver)
        return NULL;
    struct warehouse *warehouse = NEW(arena, struct warehouse);
    *warehouse = (struct warehouse){.arena = arena,
                                    .dialect = warehouse_dialect(err, config->output),
                                    .driver = driver,
                                    .permit_lock = PTHREAD_RWLOCK_INITIALIZER};
    if (driver->open(&warehouse->connections, may_clear, err, arena, config) < 0)
        return NULL;
    const char *database = warehouse->connections.database;
    warehouse->permit.database =
        driver == &bridge_driver ? database : json_text_or(config->output, "database", database);
    const char *schema = warehouse->connections.schema;
    warehouse->permit.schema = schema ? schema : json_text_or(config->output, "schema", "main");
    return warehouse;
}

void warehouse_allow(struct warehouse *warehouse, const char *database, const char *schema,
                     const char *name)
{
    pthread_rwlock_wrlock(&warehouse->permit_lock);
    struct arena *arena = warehouse->arena;
    struct relation *relation = NEW(arena, struct relation);
    relation->database = arena_strdup(arena, database ? database : warehouse->permit.database);
    relation->schema = arena_strdup(arena, schema ? schema : warehouse->permit.schema);
    relation->name = arena_strdup(arena, name);
    map_put(arena, &warehouse->permit.relations,
            catalog_key(arena, relation->database, relation->schema, name), relation);
    pthread_rwlock_unlock(&warehouse->permit_lock);
}

void *warehouse_driver_state(const struct warehouse *warehouse)
{
    return warehouse->connections.state;
}

bool warehouse_is_spoiled(const struct error *err)
{
    return text_starts_with(err->message, "FATAL Error") ||
           text_ends_with(err->message, WAREHOUSE_BRIDGE_LOST);
}

void warehouse_interrupt(struct warehouse *warehouse, int slot)
{
    warehouse->driver->interrupt(warehouse->connections.state, slot);
}

void warehouse_hurry(struct warehouse *warehouse, int slot)
{
    if (warehouse->driver->hurry)
        warehouse->driver->hurry(warehouse->connections.state, slot);
}

static void put_columns(cJSON *reply, const columns *list)
{
    cJSON *names = json_put_array(reply, "names");
    cJSON *types = json_put_array(reply, "types");
    vec_each (column, list) {
        json_put_text(names, NULL, column.name);
        json_put_text(types, NULL, column.type);
    }
}

static int run(struct collector *out, struct error *err, const struct job *job, const char *sql,
               const struct permit *permit)
{
    const struct warehouse *warehouse = job->warehouse;
    return warehouse->driver->query(out, err, warehouse->connections.state, job->slot, sql, permit);
}

static int put_rows(cJSON *reply, struct error *err, const struct job *job,
                    const struct permit *permit)
{
    struct collector out = collector_new(job->arena);
    out.max_rows =
        permit && job->max_rows > MAX_UNTRUSTED_ROWS ? MAX_UNTRUSTED_ROWS : job->max_rows;
    out.max_value_bytes = job->is_sample ? SAMPLE_VALUE_BYTES : MAX_VALUE_BYTES;
    out.enough_bytes = job->is_sample ? SAMPLE_BYTES : SIZE_MAX;
    out.max_bytes = MAX_RESULT_BYTES;
    if (run(&out, err, job, job->sql, permit) < 0)
        return -1;
    put_columns(reply, &out.rows.columns);
    cJSON *values = json_put_array(reply, "values");
    vec_each (cell, &out.cells)
        json_put(values, NULL, cell ? cJSON_CreateStringReference(cell) : cJSON_CreateNull());
    json_put_bool(reply, "truncated", out.rows.truncated);
    return 0;
}

static int serve_query(cJSON *reply, struct error *err, const struct job *job)
{
    return put_rows(reply, err, job, NULL);
}

static int serve_distinct_hashes(cJSON *reply, struct error *err, const struct job *job)
{
    if (job->max_rows > HASH_SIEVE_LIMIT)
        return 0;
    struct collector out = collector_new(job->arena);
    out.sieve = hash_sieve_new(job->arena, job->max_rows);
    if (run(&out, err, job, job->sql, NULL) < 0)
        return -1;
    json_put_bool(reply, "distinct", hash_sieve_all_distinct(out.sieve));
    return 0;
}

static int serve_untrusted(cJSON *reply, struct error *err, const struct job *job)
{
    if (strlen(job->sql) > MAX_UNTRUSTED_SQL_BYTES)
        return error_set(err, "the query was refused: it is longer than %d KiB",
                         MAX_UNTRUSTED_SQL_BYTES >> 10);
    struct warehouse *warehouse = job->warehouse;
    pthread_rwlock_rdlock(&warehouse->permit_lock);
    int rc = guard_check(err, job->arena, warehouse->dialect->syntax, job->sql, &warehouse->permit);
    if (rc == 0)
        rc = put_rows(reply, err, job, &warehouse->permit);
    pthread_rwlock_unlock(&warehouse->permit_lock);
    return rc;
}

static int serve_describe(cJSON *reply, struct error *err, const struct job *job)
{
    const struct warehouse *warehouse = job->warehouse;
    columns list;
    if (warehouse->driver->describe(&list, err, job->arena, warehouse->connections.state, job->slot,
                                    job->sql) < 0)
        return -1;
    put_columns(reply, &list);
    return 0;
}

/* Such a warehouse may hold millions of relations, so it is asked about the project's alone: those
 * with these names, or with NULL all of them. */
static const cJSON *ask_bridge(struct error *err, const struct job *job, const char *op,
                               const strings *names)
{
    struct warehouse *warehouse = job->warehouse;
    if (!warehouse->driver->ask) {
        error_format(err, "only the bridge has the request \"%s\"", op);
        return NULL;
    }
    struct map named = {0};
    vec_each (name, names ? names : &(strings){0})
        map_add_once(job->arena, &named, text_lower(job->arena, name));
    cJSON *request = json_object(job->arena), *wanted = json_put_array(request, "relations");
    json_put_text(request, "op", op);
    pthread_rwlock_rdlock(&warehouse->permit_lock);
    strings keys = map_keys(job->arena, &warehouse->permit.relations);
    vec_each (key, &keys) {
        const struct relation *relation = map_get(&warehouse->permit.relations, key);
        if (names && !map_get(&named, text_lower(job->arena, relation->name)))
            continue;
        cJSON *path = json_put_array(wanted, NULL);
        json_put_text(path, NULL, relation->database);
        json_put_text(path, NULL, relation->schema);
        json_put_text(path, NULL, relation->name);
    }
    pthread_rwlock_unlock(&warehouse->permit_lock);
    return warehouse->driver->ask(err, job->arena, warehouse->connections.state, job->slot,
                                  request);
}

static int pass_rows(cJSON *reply, const cJSON *answer)
{
    json_put_copy(reply, "names", json_get(answer, "names"));
    json_put_copy(reply, "values", json_get(answer, "values"));
    return answer ? 0 : -1;
}

static int serve_ties(cJSON *reply, struct error *err, const struct job *job)
{
    const cJSON *list = json_parse(err, job->arena, job->sql, strlen(job->sql));
    strings names = json_strings(job->arena, list);
    return list ? pass_rows(reply, ask_bridge(err, job, "ties", &names)) : -1;
}

static int serve_concerns(cJSON *reply, struct error *err, const struct job *job)
{
    return pass_rows(reply, ask_bridge(err, job, "concerns", &(strings){0}));
}

static int serve_bridged_catalog(cJSON *reply, struct error *err, const struct job *job)
{
    const struct warehouse *warehouse = job->warehouse;
    const cJSON *found = ask_bridge(err, job, "catalog", NULL);
    if (!found)
        return error_context(err, "cannot list the warehouse's tables");
    json_put_text(reply, "database", warehouse->connections.database);
    json_put_text(json_list(reply, "search_path"), NULL, warehouse->permit.schema);
    json_put_copy(reply, "unreachable", json_get(found, "unreachable"));
    json_put_copy(reply, "changes", json_get(found, "changes"));
    json_put_text(reply, "relations", catalog_pack(job->arena, db_rows_of(job->arena, found)));
    return 0;
}

static int serve_catalog(cJSON *reply, struct error *err, const struct job *job)
{
    const struct warehouse *warehouse = job->warehouse;
    if (warehouse->driver->ask)
        return serve_bridged_catalog(reply, err, job);
    struct collector relations = collector_new(job->arena), path = collector_new(job->arena);
    if (run(&relations, err, job, warehouse->driver->catalog_sql, NULL) < 0 ||
        run(&path, err, job, warehouse->driver->search_path_sql, NULL) < 0)
        return error_context(err, "cannot list the warehouse's tables");
    json_put_text(reply, "database", warehouse->connections.database);
    json_put_strings(reply, "search_path", &path.cells);
    json_put_copy(reply, "unreachable", warehouse->connections.unreachable);
    json_put_text(reply, "relations", catalog_pack(job->arena, &relations.rows));
    return 0;
}

static const struct operation {
    const char *op;
    int (*serve)(cJSON *reply, struct error *err, const struct job *job);
} operations[] = {
    {"query", serve_query},
    {"sample", serve_query},
    {"query_untrusted", serve_untrusted},
    {"describe", serve_describe},
    {"catalog", serve_catalog},
    {"distinct_hashes", serve_distinct_hashes},
    {"ties", serve_ties},
    {"concerns", serve_concerns},
};

static const struct operation *find_operation(const char *op)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (text_equal(operations[i].op, op))
            return &operations[i];
    return NULL;
}

bool warehouse_serves(const char *op)
{
    return find_operation(op) != NULL;
}

int warehouse_serve(cJSON *reply, struct error *err, struct arena *arena,
                    struct warehouse *warehouse, int slot, const cJSON *request)
{
    const struct operation *operation = find_operation(json_text(request, "op"));
    if (!operation)
        return error_set(err, "the gateway has no request \"%s\"", json_text_or(request, "op", ""));
    int64_t max_rows = json_int(request, "max_rows", 0);
    struct job job = {warehouse,
                      arena,
                      slot,
                      json_text_or(request, "sql", ""),
                      max_rows > 0 ? (size_t)max_rows : 0,
                      json_is(request, "op", "sample")};
    int rc = operation->serve(reply, err, &job);
    if (warehouse->driver->account)
        warehouse->driver->account(reply, warehouse->connections.state, slot);
    return rc;
}
