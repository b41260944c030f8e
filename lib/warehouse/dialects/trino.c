/* Trino, and Athena, whose engine it is. */
#include "lib/warehouse/dialects/dialects.h"

static const char *const forms[FORM_COUNT] = {
    /* A row's hash is linear in its fields', so a sum of those would let rows trade values. A
     * map's hash is not. */
    [FORM_ROWS_DIGEST] =
        "format('%s:%s', count(*), to_hex(checksum(map(array[0], array[row($1)]))))",
    /* No text can be had of every type, and a row can be grouped, though not sorted. */
    [FORM_ROW_TEXT] = "row(0, $1)",
    [FORM_ROW_ORDER] = "json_array($1 null on null)",
    [FORM_ROW_HASH] = "md5(to_utf8(json_array($1 null on null)))",
    [FORM_NESTED_TEXT] = "json_format(cast($1 as json))",
    [FORM_JSON_TEXT] = "json_format($1)",
    [FORM_BINARY_TEXT] = "to_hex($1)",
    [FORM_FLOAT_TEXT] = "nullif(format('%s', $1), 'null')", /* a cast gives 1.5E0 */
    [FORM_SORTED_CHARACTERS] = "array_join(array_sort(regexp_extract_all($1, '(?s).')), '')",
    [FORM_SORTED_ITEMS] = ("array_sort(split(regexp_replace(json_format(cast($1 as json)), "
                           "'[\\[\\]{}\"\\\\]|(?<=,) ', ''), ','))"),

    [FORM_IS_FALSE] = "coalesce(not ($1), false)",
    /* IN takes two rows with NULLs in the same places for equal. */
    [FORM_AMONG_ROWS] = "case when ($1) = ($1) then ($1) in ($2) end",
    [FORM_NOT_ZERO] = "not regexp_like(cast($1 as varchar), '^(-?[0 .:]*(E0)?|false)$')",
    [FORM_IS_ONE] = "regexp_like(cast($1 as varchar), '^(1([.]0*)?(E0)?|true)$')",
    [FORM_HAS_DIGIT] = "regexp_like(cast($1 as varchar), '[1-9]')",
    [FORM_IMPLAUSIBLE_DATE] =
        ("year($1) not between 1900 and 2099 and cast($1 as date) between date '0001-01-02' and "
         "date '9998-12-31' and cast(cast(($1) as date) as varchar) not in ('1753-01-01', "
         "'1899-12-30', '1899-12-31', '2100-01-01', '2199-12-31', '2999-01-01', '2999-12-31', "
         "'3000-01-01', '4712-12-31')"),

    [FORM_NUMBER_IN_TEXT] =
        ("case when regexp_like(cast($1 as varchar), '^-?[0-9]{1,18}([.][0-9]+)?$') "
         "then try_cast(cast($1 as varchar) as decimal(38,10)) end"),
    [FORM_NUMBER_DIGITS] = "regexp_replace(cast($1 as varchar), '[.]0*$|([.].*[1-9])0+$', '$1')",
    /* The mean of decimals, and their quotient, have no more digits than they have. */
    [FORM_MEAN] = "avg($(1) * 1e0)",
    [FORM_DIVIDED_EXACTLY] = "* 1e0 / ",
    [FORM_FAR_APART] = "abs($(1) - $(2)) > abs($2) / 1e2",
    [FORM_VALUES_LISTED] = "array_join(array_agg($1), chr(31))",

    [FORM_DAYS_APART] = "abs(date_diff('day', cast($1 as date), cast($2 as date)))",
    [FORM_SECONDS_BETWEEN] =
        "date_diff('millisecond', cast($1 as timestamp), cast($2 as timestamp)) / 1e3",
    [FORM_SECONDS_IN] = "to_milliseconds($1) / 1e3",
    [FORM_DURATION] = "interval $4 $3",
    [FORM_SKIPPING_NULLS] = "$1($2) ignore nulls",
    [FORM_PERIODS] = "sequence($1, $2, $3)",
    [FORM_PERIOD_DAYS] = "$1",
    [FORM_SPINE] =
        "select $2periods.$3 from ($1) as spans cross join unnest(spans.$3) as periods ($3)",
    /* GREATEST is NULL if any of them is. */
    [FORM_LATEST_OF] = "array_max(filter(array[$1], _moment -> _moment is not null))",
    [FORM_EARLIEST_OF] = "array_min(filter(array[$1], _moment -> _moment is not null))",
    [FORM_IN_ZONE] = "cast($(1) at time zone $2 as timestamp(6))",

    /* ANY_VALUE and MAX_BY take an ORDER BY, and ignore it. */
    [FORM_HASH] = "from_big_endian_64(xxhash64(to_utf8(json_array($1 null on null))))",
    [FORM_HASH_REVERSED] = "bitwise_not($1)",
    [FORM_KEY_THEN] = "case when $(1) is not null then row($1, $2) end",
    [FORM_LIST_IN_ORDER] = "array_agg($1 order by $2)",
    [FORM_SET_RISING] = "array_sort($1)",
    [FORM_SET_FALLING] = "reverse(array_sort($1))",

    [FORM_STABLE_HASH] = "from_base(substr(to_hex(md5(to_utf8($1))), 1, 15), 16)",
    [FORM_EPOCH] = "cast(at_timezone(cast($1 as timestamp(6) with time zone), 'UTC') as varchar)",
    [FORM_SUM_OF_HASHES] = "coalesce(sum(cast($1 as decimal(38, 0))), 0)",
    [FORM_FLOAT_SUMS] =
        ("format('~ %s %s %s %s %s %s', count($1), count($2), coalesce(sum(abs($2)), 0), "
         "coalesce(sum($2), 0), coalesce(sum($2 * $3), 0), coalesce(sqrt(sum($2 * $1)), 0))"),
    [FORM_WORKED_OUT_ONCE] = "",
    [FORM_FIRST_OF_EACH] =
        ("select $4 from (select *, row_number() over (partition by $2 order by $3) "
         "as nth from $1) as ranked where nth = 1"),
};

const struct dialect trino_dialect = {
    .name = "trino",
    .syntax = &trino_syntax,
    .forms = forms,
    .divides_integers = true,
    .hashes_slowly = true,
};

const struct dialect athena_dialect = {
    .name = "athena",
    .syntax = &trino_syntax,
    .base = &trino_dialect,
    .divides_integers = true,
    .hashes_slowly = true,
};
