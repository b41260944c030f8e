#include "lib/warehouse/dialect.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/warehouse/ties_sql.h"

static const char *duck_rows_digest(struct arena *arena, const strings *columns)
{
    /* Hashed twice: DuckDB combines columns almost linearly, and a sum would let rows trade values.
     */
    return arena_printf(arena, "(count(*) || ':' || coalesce(sum(hash(hash(%s))), 0))",
                        columns->count ? strings_join(arena, columns, ", ") : "0");
}

static const char *duck_sorted_characters(struct arena *arena, const char *value)
{
    return arena_printf(arena, "list_sort(string_split(cast(%s as varchar), ''))", value);
}

static const char *duck_try_cast(struct arena *arena, const char *value, const char *type)
{
    return arena_printf(arena, "try_cast(%s as %s)", value, type);
}

static const char *duck_count_dense(struct arena *arena, const char *value, long long low,
                                    long long high)
{
    return arena_printf(arena,
                        "coalesce(bit_count(bitstring_agg(cast(%s as bigint), "
                        "cast(%lld as bigint), cast(%lld as bigint))), 0)",
                        value, low, high);
}

static const char *postgres_rows_digest(struct arena *arena, const strings *columns)
{
    /* Through text, since json and some other types have no hash function. */
    return arena_printf(
        arena, "(count(*) || ':' || coalesce(sum(hashtextextended(cast(row(%s) as text), 0)), 0))",
        strings_join(arena, columns, ", "));
}

static const char *postgres_sorted_characters(struct arena *arena, const char *value)
{
    return arena_printf(
        arena, "array(select unnest(string_to_array(cast(%s as text), null)) order by 1)", value);
}

static const char *postgres_try_cast(struct arena *arena, const char *value, const char *type)
{
    return arena_printf(arena, "cast(%s as %s)", value, type);
}

/* It sorts, in a quarter of the time that GROUP BY takes to hash as many keys. */
static const char *postgres_count_dense(struct arena *arena, const char *value, long long low,
                                        long long high)
{
    (void)low, (void)high;
    return arena_printf(arena, "count(distinct %s)", value);
}

static const struct dialect dialects[] = {
    {
        .name = "duckdb",
        .reads_files = true,
        .locks_out_writers = true,
        .has_star_replace = true,
        .skips_blocks = true,
        .syntax = &duckdb_syntax,
        .ties_query = duck_ties_query,
        .rows_digest = duck_rows_digest,
        .sorted_characters = duck_sorted_characters,
        .try_cast = duck_try_cast,
        .hash_function = "hash",
        .count_dense = duck_count_dense,
    },
    {
        .name = "postgres",
        .variable_prefix = "PG",
        .quoted_names_keep_case = true,
        .divides_integers = true,
        .nulls_are_greatest = true,
        .types_without_equality = "json jsonpath xml point line lseg box path polygon circle",
        .syntax = &postgres_syntax,
        .ties_query = postgres_ties_query,
        .rows_digest = postgres_rows_digest,
        .sorted_characters = postgres_sorted_characters,
        .try_cast = postgres_try_cast,
        .count_dense = postgres_count_dense,
    },
};

const struct dialect *dialect_find(const char *adapter)
{
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        if (text_equal(dialects[i].name, adapter))
            return &dialects[i];
    return NULL;
}

const struct dialect *dialect_for_reading(const char *adapter)
{
    static const struct dialect read_only[] = {
        {.name = "redshift",
         .syntax = &redshift_syntax,
         .divides_integers = true,
         .nulls_are_greatest = true},
        {.name = "snowflake",
         .syntax = &snowflake_syntax,
         .quoted_names_keep_case = true,
         .nulls_are_greatest = true},
        {.name = "bigquery", .syntax = &bigquery_syntax, .nulls_are_least = true},
        {.name = "spark", .syntax = &spark_syntax, .nulls_are_least = true},
        {.name = "trino", .syntax = &trino_syntax, .divides_integers = true},
    };
    for (size_t i = 0; i < COUNT_OF(read_only); i++)
        if (read_only[i].syntax == syntax_of_adapter(adapter))
            return &read_only[i];
    return dialect_find(adapter);
}

const char *sql_comparable(struct arena *arena, const struct dialect *dialect, const char *value,
                           const char *type)
{
    const char *word = type ? arena_strndup(arena, type, strcspn(type, "[( ")) : "";
    bool lacks_equality = *word && text_mentions(dialect->types_without_equality, word);
    return lacks_equality ? arena_printf(arena, "cast(%s as text)", value) : value;
}
