#include "lib/sql/types.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/text.h"

/* By a type's first word: `double precision`, `character varying`, `time with time zone`. */
static const struct {
    enum type_family family;
    const char *words;
} families[] = {
    {TYPE_TEXT, "varchar text string char character bpchar nvarchar nchar citext name enum"},
    {TYPE_INTEGER, "int integer bigint smallint tinyint hugeint int1 int2 int4 int8 int16 int32 "
                   "int64 int128 long short signed utinyint usmallint uinteger ubigint uhugeint "
                   "uint8 uint16 uint32 uint64 uint128 serial smallserial bigserial varint bignum "
                   "byteint"},
    {TYPE_DECIMAL, "decimal numeric dec bignumeric bigdecimal number"},
    {TYPE_FLOAT, "float float4 float8 float64 double real"},
    {TYPE_BOOLEAN, "boolean bool logical"},
    {TYPE_DATE, "date"},
    {TYPE_TIME, "time timetz time_ns"},
    {TYPE_TIMESTAMP, "timestamp timestamptz datetime timestamp_s timestamp_ms timestamp_us "
                     "timestamp_ns timestamptz_ns timestamp_ntz timestamp_ltz timestamp_tz "
                     "timestampntz timestampltz"},
    {TYPE_NESTED, "struct map list array union row record tuple object"},
    {TYPE_OTHER, "uuid json jsonb blob bytea binary varbinary bytes interval bit bitstring varbit "
                 "variant geometry geography xml inet cidr macaddr money point polygon tsvector "
                 "super"},
};

enum type_family type_family_of(const char *type)
{
    if (!type)
        return TYPE_UNKNOWN;
    type += strspn(type, " \t");
    char word[32] = "";
    for (size_t i = 0; i + 1 < sizeof word && (isalnum((unsigned char)type[i]) || type[i] == '_');
         i++)
        word[i] = type[i];
    const char *after_arguments = strrchr(type, ')') ? strrchr(type, ')') : type;
    if (strchr(after_arguments, '[') || text_mentions(after_arguments, "array"))
        return TYPE_NESTED;
    if (text_equal_nocase(word, "number") && (strstr(type, ",0)") || strstr(type, ", 0)")))
        return TYPE_INTEGER; /* as Snowflake spells every one */
    for (size_t i = 0; word[0] && i < COUNT_OF(families); i++)
        if (text_mentions(families[i].words, word))
            return families[i].family;
    return TYPE_UNKNOWN;
}

bool type_is_instant(const char *type)
{
    return type && type_family_of(type) == TYPE_TIMESTAMP &&
           (strcasestr(type, "timestamptz") || strcasestr(type, "_tz") ||
            strcasestr(type, "_ltz") || strcasestr(type, "with time zone"));
}
