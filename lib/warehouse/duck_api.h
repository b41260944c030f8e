/* The part of DuckDB's C API that we call. We link no DuckDB: a database must be read by the
 * engine that wrote it, which is inside the Python package that the user's dbt imports. */
#pragma once

#include <stdint.h>

#include "lib/base/error.h"

struct duck_result {
    void *opaque[6];
};

struct duck_string {
    uint32_t length;
    char inlined[4];     /* with the next 8 bytes, up to 12 */
    const char *pointer; /* for a longer one */
};

enum duck_type {
    DUCK_BOOLEAN = 1,
    DUCK_TINYINT = 2,
    DUCK_SMALLINT = 3,
    DUCK_INTEGER = 4,
    DUCK_BIGINT = 5,
    DUCK_UBIGINT = 9,
    DUCK_FLOAT = 10,
    DUCK_DOUBLE = 11,
    DUCK_TIMESTAMP = 12,
    DUCK_DATE = 13,
    DUCK_HUGEINT = 16,
    DUCK_VARCHAR = 17,
    DUCK_DECIMAL = 19,
};

/* Each is `duckdb_<name>`. Handles are opaque pointers, and an int result is 0 on success. */
#define DUCK_FUNCTIONS(F)                                                                          \
    F(const char *, library_version, void)                                                         \
    F(void, free, void *)                                                                          \
    F(int, create_config, void **)                                                                 \
    F(int, set_config, void *, const char *, const char *)                                         \
    F(void, destroy_config, void **)                                                               \
    F(int, open_ext, const char *, void **, void *, char **)                                       \
    F(void, close, void **)                                                                        \
    F(int, connect, void *, void **)                                                               \
    F(void, disconnect, void **)                                                                   \
    F(void, interrupt, void *)                                                                     \
    F(int, query, void *, const char *, struct duck_result *)                                      \
    F(int, prepare, void *, const char *, void **)                                                 \
    F(const char *, prepare_error, void *)                                                         \
    F(int, execute_prepared_streaming, void *, struct duck_result *)                               \
    F(void, destroy_prepare, void **)                                                              \
    F(const char *, result_error, struct duck_result *)                                            \
    F(uint64_t, column_count, struct duck_result *)                                                \
    F(const char *, column_name, struct duck_result *, uint64_t)                                   \
    F(void *, column_logical_type, struct duck_result *, uint64_t)                                 \
    F(void, destroy_result, struct duck_result *)                                                  \
    F(void *, fetch_chunk, struct duck_result)                                                     \
    F(uint64_t, data_chunk_get_size, void *)                                                       \
    F(void *, data_chunk_get_vector, void *, uint64_t)                                             \
    F(void, destroy_data_chunk, void **)                                                           \
    F(void *, vector_get_data, void *)                                                             \
    F(uint64_t *, vector_get_validity, void *)                                                     \
    F(int, get_type_id, void *)                                                                    \
    F(uint8_t, decimal_scale, void *)                                                              \
    F(int, decimal_internal_type, void *)                                                          \
    F(void, destroy_logical_type, void **)                                                         \
    F(void *, create_float, float)                                                                 \
    F(void *, create_double, double)                                                               \
    F(void *, create_date, int32_t)                                                                \
    F(void *, create_timestamp, int64_t)                                                           \
    F(char *, get_varchar, void *)                                                                 \
    F(void, destroy_value, void **)

#define DUCK_MEMBER(result, name, ...) result (*name)(__VA_ARGS__);
extern struct duck_api {
    DUCK_FUNCTIONS(DUCK_MEMBER)
} duck;

/* The extension module in the packages of the Python that `program` (PREFIX/bin/NAME) belongs
 * to, found without running it. NULL unless there is exactly one. */
const char *duck_find_module(struct arena *arena, const char *program);
/* The same, given the folder of packages. */
const char *duck_find_module_in(struct arena *arena, const char *packages);
/* Fills `duck`, once for the process. */
int duck_load(struct error *err, const char *module);
