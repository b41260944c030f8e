#include "lib/warehouse/duck_values.h"

#include <string.h>

struct reader {
    enum duck_type storage;
    int scale;
    const void *data;
    const uint64_t *validity;
};

static bool is_readable(void *type)
{
    static const enum duck_type readable[] = {
        DUCK_BOOLEAN, DUCK_TINYINT, DUCK_SMALLINT, DUCK_INTEGER, DUCK_BIGINT,
        DUCK_UBIGINT, DUCK_FLOAT,   DUCK_DOUBLE,   DUCK_DATE,    DUCK_TIMESTAMP,
        DUCK_HUGEINT, DUCK_VARCHAR, DUCK_DECIMAL,
    };
    for (size_t i = 0; i < COUNT_OF(readable); i++)
        if (duck.get_type_id(type) == (int)readable[i])
            return true;
    return false;
}

/* False for a type that we cannot read as it is. */
static bool start_reader(struct reader *reader, struct duck_result *result, uint64_t index)
{
    void *type = duck.column_logical_type(result, index);
    bool readable = is_readable(type);
    reader->storage = duck.get_type_id(type);
    if (reader->storage == DUCK_DECIMAL) {
        reader->storage = duck.decimal_internal_type(type);
        reader->scale = duck.decimal_scale(type);
    }
    duck.destroy_logical_type(&type);
    return readable;
}

static int add_number(struct error *err, struct collector *out, __int128 number, int scale)
{
    char digits[48];
    char *end = digits + sizeof digits, *start = end;
    unsigned __int128 rest = number < 0 ? -(unsigned __int128)number : (unsigned __int128)number;
    for (int place = 0; rest || place <= scale; place++, rest /= 10) {
        if (scale && place == scale)
            *--start = '.';
        *--start = (char)('0' + rest % 10);
    }
    if (number < 0)
        *--start = '-';
    return collector_add(err, out, start, (size_t)(end - start));
}

static int add_value(struct error *err, struct collector *out, void *value)
{
    char *text = duck.get_varchar(value);
    int rc = collector_add(err, out, text, strlen(text));
    duck.free(text);
    duck.destroy_value(&value);
    return rc;
}

static int add_string(struct error *err, struct collector *out, const struct duck_string *string)
{
    const char *inlined = (const char *)string + offsetof(struct duck_string, inlined);
    return collector_add(err, out, string->length <= 12 ? inlined : string->pointer,
                         string->length);
}

static int add_cell(struct error *err, struct collector *out, const struct reader *reader,
                    uint64_t row)
{
#define CELL(type, index) (((const type *)reader->data)[index])
    if (reader->validity && !(reader->validity[row / 64] >> row % 64 & 1))
        return collector_add(err, out, NULL, 0);
    switch (reader->storage) {
    case DUCK_VARCHAR:
        return add_string(err, out, &CELL(struct duck_string, row));
    case DUCK_BOOLEAN: {
        const char *text = CELL(uint8_t, row) ? "true" : "false";
        return collector_add(err, out, text, strlen(text));
    }
    case DUCK_TINYINT:
        return add_number(err, out, CELL(int8_t, row), 0);
    case DUCK_SMALLINT:
        return add_number(err, out, CELL(int16_t, row), reader->scale);
    case DUCK_INTEGER:
        return add_number(err, out, CELL(int32_t, row), reader->scale);
    case DUCK_BIGINT:
        return add_number(err, out, CELL(int64_t, row), reader->scale);
    case DUCK_UBIGINT:
        return add_number(err, out, CELL(uint64_t, row), 0);
    case DUCK_HUGEINT: {
        unsigned __int128 upper = CELL(uint64_t, 2 * row + 1);
        return add_number(err, out, (__int128)(upper << 64 | CELL(uint64_t, 2 * row)),
                          reader->scale);
    }
    case DUCK_FLOAT:
        return add_value(err, out, duck.create_float(CELL(float, row)));
    case DUCK_DOUBLE:
        return add_value(err, out, duck.create_double(CELL(double, row)));
    case DUCK_DATE:
        return add_value(err, out, duck.create_date(CELL(int32_t, row)));
    case DUCK_TIMESTAMP:
        return add_value(err, out, duck.create_timestamp(CELL(int64_t, row)));
    default:
        return error_set(err, "a column has a type that cannot be read");
    }
}

static int add_chunk(struct error *err, struct collector *out, struct reader *readers, void *chunk)
{
    size_t width = out->rows.columns.count;
    for (size_t i = 0; i < width; i++) {
        void *vector = duck.data_chunk_get_vector(chunk, i);
        readers[i].data = duck.vector_get_data(vector);
        readers[i].validity = duck.vector_get_validity(vector);
    }
    uint64_t height = duck.data_chunk_get_size(chunk);
    for (uint64_t row = 0; row < height && collector_wants_row(out); row++)
        for (size_t i = 0; i < width; i++)
            if (add_cell(err, out, &readers[i], row) < 0)
                return -1;
    return 0;
}

static int sift(struct hash_sieve *sieve, struct error *err, struct duck_result *result)
{
    struct reader reader;
    if (!start_reader(&reader, result, 0) || reader.storage != DUCK_UBIGINT)
        return error_set(err, "the query does not give hashes");
    hash_sieve_clear(sieve);
    for (void *chunk; (chunk = duck.fetch_chunk(*result));) {
        void *vector = duck.data_chunk_get_vector(chunk, 0);
        hash_sieve_add(sieve, duck.vector_get_data(vector), duck.data_chunk_get_size(chunk));
        duck.destroy_data_chunk(&chunk);
    }
    return 0;
}

int duck_collect(struct collector *out, struct error *err, struct duck_result *result)
{
    if (out->sieve)
        return sift(out->sieve, err, result);
    uint64_t width = duck.column_count(result);
    struct reader *readers = NEW_ARRAY(out->arena, struct reader, width);
    for (uint64_t i = 0; i < width; i++)
        if (!start_reader(&readers[i], result, i))
            return DUCK_NEEDS_CASTS;
    for (uint64_t i = 0; i < width; i++)
        vec_push(out->arena, &out->rows.columns,
                 (struct column){.name = arena_strdup(out->arena, duck.column_name(result, i))});
    int rc = 0;
    for (void *chunk; rc == 0 && !out->rows.truncated && (chunk = duck.fetch_chunk(*result));) {
        rc = add_chunk(err, out, readers, chunk);
        duck.destroy_data_chunk(&chunk);
    }
    return rc;
}
