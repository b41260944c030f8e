#include "lib/warehouse/dialect.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/warehouse/ties_sql.h"

static const struct dialect dialects[] = {
    {
        .name = "duckdb",
        .reads_files = true,
        .locks_out_writers = true,
        .has_star_replace = true,
        .skips_blocks = true,
        .syntax = &duckdb_syntax,
        .ties_query = duck_ties_query,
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
