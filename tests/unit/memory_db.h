/* A `struct db` on a DuckDB in this process's memory, served by the gateway's own code.
 *
 *     struct db *db = memory_db(arena, "create table t as select 1 as id");
 *
 * Its database is "memory" and its schema "main". The arena closes it. DuckDB comes from the
 * Python in $DBT_WORKFLOW_TEST_PYTHON, by default .venv/bin/python. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/warehouse/duck_api.h"
#include "lib/warehouse/duck_driver.h"
#include "lib/warehouse/duck_query.h"
#include "lib/warehouse/warehouse.h"

static inline const char *test_python(void)
{
    const char *python = getenv("DBT_WORKFLOW_TEST_PYTHON");
    return python ? python : ".venv/bin/python";
}

static inline _Noreturn void memory_db_die(const char *message)
{
    fprintf(stderr, "memory_db: %s\n", message);
    exit(1);
}

static inline const char *test_duckdb_module(struct arena *arena)
{
    const char *module = duck_find_module(arena, test_python());
    if (!module)
        memory_db_die("no DuckDB; run `make setup`, and run the test from the repository's root");
    return module;
}

static inline cJSON *memory_db_call(struct error *err, struct arena *arena, struct db *db,
                                    const cJSON *request)
{
    cJSON *reply = json_object(arena);
    return warehouse_serve(reply, err, arena, db->context, 0, request) < 0 ? NULL : reply;
}

/* Runs any statements, such as CREATE and INSERT. A failure ends the program. */
static inline void memory_db_run(struct db *db, const char *sql)
{
    struct error err;
    const struct duck_database *database = warehouse_driver_state(db->context);
    if (duck_run(&err, database->slots[0].connection, sql) < 0)
        memory_db_die(err.message);
}

/* Lets db_query_untrusted read a table of the schema "main". */
static inline void memory_db_allow(struct db *db, const char *name)
{
    warehouse_allow(db->context, NULL, NULL, name);
}

/* `setup` is run first, and may be NULL. */
static inline struct db *memory_db(struct arena *arena, const char *setup)
{
    struct error err;
    struct warehouse_needs needs;
    bool may_clear;
    struct warehouse_config config = {.duckdb = test_duckdb_module(arena)};
    struct db *db = NEW(arena, struct db);
    db->call = memory_db_call;
    db->dialect = dialect_find("duckdb");
    if (warehouse_prepare(&needs, &err, arena, &config) == 0)
        db->context = warehouse_open(&may_clear, &err, arena, &config);
    if (!db->context)
        memory_db_die(err.message);
    if (setup)
        memory_db_run(db, setup);
    return db;
}
