#include "lib/warehouse/dialects/dialects.h"

#define POWER_BELOW "power(10, floor(log(10, abs($1))))"

static const char *const forms[FORM_COUNT] = {
    /* It takes only text. */
    [FORM_TRY_CAST] = "try_cast(cast($1 as varchar) as $2)",
    [FORM_EXACT] = "try_cast(cast($1 as varchar) as decimal(38,10))",
    [FORM_NFC] = "$1",

    /* A value's text depends on the session's formats, and drops digits. Its hash does neither. */
    [FORM_ROW_TEXT] = "cast(hash($1) as varchar)",
    [FORM_ROW_HASH] = "cast(hash($1) as varchar)",
    [FORM_DISTINCT_TUPLES] = "count(distinct hash($1))",
    [FORM_ROWS_DIGEST] = "(count(*) || ':' || coalesce(sum(hash(hash($1))), 0))",
    /* REAL is a double here. */
    [FORM_ROUNDED_FLOAT] = ("case when abs($1) between 1e-37 and 1e38 then round($1 / " POWER_BELOW
                            ", 6) * " POWER_BELOW " else $1 end"),
    [FORM_SORTED_CHARACTERS] = "array_to_string(array_sort(regexp_substr_all($1, '.')), '')",
    [FORM_SORTED_ITEMS] = ("array_sort(regexp_substr_all(replace(trim(cast($1 as varchar), "
                           "'[]{}'), ', ', ','), '[^,]+'))"),

    [FORM_HASH] = "cast(hash($1) as decimal(20,0))",
    [FORM_HASH_REVERSED] = "-$(1)",
    [FORM_JOINED_IN_ORDER] = "$1 within group (order by $2)",
    [FORM_LIST_IN_ORDER] = "array_agg($1) within group (order by $2)",
    [FORM_SET_RISING] = "array_sort($1)",
    [FORM_SET_FALLING] = "array_sort($1, false)",

    [FORM_IS_FALSE] = "coalesce(not ($1), false)",
    [FORM_NUMBER_IN_TEXT] =
        ("case when regexp_like(cast($1 as varchar), '-?[0-9]{1,18}([.][0-9]+)?') "
         "then try_cast(cast($1 as varchar) as decimal(38,10)) end"),
    [FORM_VALUES_LISTED] = "nullif(listagg($1, '\x1f'), '')",
    [FORM_LATEST_OF] = "greatest_ignore_nulls($1)",
    [FORM_EARLIEST_OF] = "least_ignore_nulls($1)",

    [FORM_SPANS_WEEKEND] = "$2 = 3 and dayofweekiso($1) = 1",
    [FORM_SECONDS_BETWEEN] = "datediff(microsecond, $1, $2) / 1e6",
    [FORM_IN_ZONE] = "cast(convert_timezone($2, $1) as timestamp_ntz)",
    [FORM_PERIODS] = CANNOT_BE_SPELLED,

    /* Nothing says that HASH stays the same from one release to the next. */
    [FORM_STABLE_HASH] = "cast(substr(translate(md5($1), 'abcdef', '012345'), 1, 18) as bigint)",
    [FORM_EPOCH] = "date_part(epoch_microsecond, $1)",

    [FORM_WORKED_OUT_ONCE] = "",
    [FORM_NO_ROWS_WHERE] = "select 1 from (select 1) as _one where ($1) limit 0",
    [FORM_DISTINCT_ON] = "distinct $2",
    [FORM_FILTER] = CANNOT_BE_SPELLED,
};

const struct dialect snowflake_dialect = {
    .name = "snowflake",
    .syntax = &snowflake_syntax,
    .forms = forms,
    .quoted_names_keep_case = true,
    .has_star_replace = true,
    .correlates_by_equality = true,
    .nulls_are_greatest = true,
    .types_without_equality = "geography geometry",
};
