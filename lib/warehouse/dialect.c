#include "lib/warehouse/dialect.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/warehouse/dialects/dialects.h"

const struct dialect *dialect_find(const char *adapter)
{
    static const struct dialect *const all[] = {
        &duckdb_dialect,    &postgres_dialect, &trino_dialect,
        &athena_dialect,    &spark_dialect,    &databricks_dialect,
        &snowflake_dialect, &bigquery_dialect, &redshift_dialect};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (text_equal(all[i]->name, adapter))
            return all[i];
    return NULL;
}

/* In angle brackets, as in `array<map<int,int>>`, any member may be the one that lacks it. */
static bool lacks_equality(struct arena *arena, const struct dialect *dialect, const char *type)
{
    strings words = text_split(arena, type, "[(<>,: ");
    vec_each (word, &words)
        if ((!word_index || strchr(type, '<')) &&
            text_mentions(dialect->types_without_equality, word))
            return true;
    return false;
}

const char *sql_comparable(struct arena *arena, const struct dialect *dialect, const char *value,
                           const char *type)
{
    struct speller speller = {.arena = arena, .dialect = dialect};
    return type && lacks_equality(arena, dialect, type) ? SPELL(&speller, COMPARABLE, value)
                                                        : value;
}
