#include "lib/warehouse/dialects/dialects.h"

#define ROW_JSON "to_json_string(struct($[1]))"
#define MD5_NUMBER(text) "cast(concat('0x', substr(to_hex(md5(" text ")), 1, 15)) as int64)"
#define POWER_BELOW "pow(10, floor(log10(abs($1))))"

static const char *const forms[FORM_COUNT] = {
    [FORM_TEXT] = "cast($1 as string)",
    [FORM_NESTED_TEXT] = "nullif(to_json_string($1), 'null')",
    [FORM_JSON_TEXT] = "nullif(to_json_string($1), 'null')",
    [FORM_COMPARABLE] = "nullif(to_json_string($1), 'null')",
    [FORM_BINARY_TEXT] = "to_hex($1)",
    [FORM_TRY_CAST] = "safe_cast($1 as $2)",
    [FORM_EXACT] = "safe_cast(($1) as numeric)",
    [FORM_DOUBLE_TYPE] = "float64",
    [FORM_DECIMAL_TYPE] = "numeric", /* a cast takes no precision */

    /* A field would else be named after its column. */
    [FORM_ROW_ITEM] = "$1 as _$2",
    [FORM_ROW_TEXT] = ROW_JSON,
    [FORM_ROW_HASH] = ("to_hex(md5(" ROW_JSON "))"),
    [FORM_DISTINCT_TUPLES] = ("count(distinct " ROW_JSON ")"),
    [FORM_ROWS_DIGEST] =
        ("concat(count(*), ':', coalesce(sum(cast(" MD5_NUMBER(ROW_JSON) " as numeric)), 0))"),
    [FORM_HASH] = (MD5_NUMBER(ROW_JSON)),
    [FORM_HASH_REVERSED] = "-$(1)",
    [FORM_PEERS] = ("count(*) over (partition by " ROW_JSON ")"), /* no float may partition */
    [FORM_AMONG_ROWS] = "struct($[1]) in (select as struct * from ($2))",
    [FORM_ROUNDED_FLOAT] = ("case when abs($1) between 1e-37 and 1e38 then round($1 / " POWER_BELOW
                            ", 6) * " POWER_BELOW " else $1 end"),
    [FORM_SORTED_CHARACTERS] =
        "(select string_agg(_letter, '' order by _letter) from unnest(split($1, '')) as _letter)",
    [FORM_SORTED_ITEMS] = ("(select string_agg(item order by item) from unnest(split(replace(trim("
                           "cast($1 as varchar), '[]{}'), ', ', ','))) as item)"),

    [FORM_NOT_ZERO] = "not regexp_contains(cast($1 as varchar), '^([-0 .:]*|false)$')",
    [FORM_IS_ONE] = "regexp_contains(cast($1 as varchar), '^(1([.]0*)?|true)$')",
    [FORM_HAS_TEXT] = "strpos($1, $2) > 0",
    [FORM_LOST_REMAINDER] = "case when mod($1, nullif($2, 0)) <> 0 then $3 = round($3, 0) end",
    [FORM_NUMBER_IN_TEXT] =
        ("case when regexp_contains(cast($1 as varchar), '^-?[0-9]{1,18}([.][0-9]+)?$') "
         "then safe_cast(cast($1 as varchar) as numeric) end"),
    [FORM_VALUES_LISTED] = "string_agg($1, '\\x1f')",
    [FORM_AT_GREATEST] = "any_value($1 having max $2)",
    [FORM_AT_SMALLEST] = "any_value($1 having min $2)",
    /* GREATEST is NULL if any of them is. */
    [FORM_LATEST_OF] = "(select max(moment) from unnest([$1]) as moment)",
    [FORM_EARLIEST_OF] = "(select min(moment) from unnest([$1]) as moment)",

    [FORM_DAYS_APART] = "abs(date_diff(cast($1 as date), cast($2 as date), day))",
    [FORM_SECONDS_IN] = ("extract(day from $1) * 86400 + extract(hour from $1) * 3600 + "
                         "extract(minute from $1) * 60 + extract(second from $1)"),
    [FORM_SPANS_WEEKEND] = "$2 = 3 and extract(dayofweek from $1) = 2",
    [FORM_SECONDS_BETWEEN] =
        "(unix_micros(cast($2 as timestamp)) - unix_micros(cast($1 as timestamp))) / 1e6",
    [FORM_START_OF] = "date_trunc($1, $3)",
    [FORM_DAYS_EARLIER] = "date_sub($1, interval $3 day)",
    [FORM_IN_ZONE] = "datetime($1, $2)",
    /* A RANGE frame takes only numbers. */
    [FORM_FRAME_DURATION] = "$2",
    [FORM_FRAME_KEY] = "date_diff(cast($1 as date), date '1970-01-01', $2)",
    [FORM_DURATION] = "interval $2 $3",
    [FORM_PERIODS] = "generate_date_array($1, $2, $3)",
    [FORM_PERIOD_DAYS] = "$1",
    [FORM_SPINE] = "select $2period as $3 from ($1) as spans cross join unnest(spans.$3) as period",

    [FORM_STABLE_HASH] = (MD5_NUMBER("$1")),
    [FORM_EPOCH] = "unix_micros(cast($1 as timestamp))",
    [FORM_DOUBLE] = "cast($1 as float64)",
    [FORM_HASH_TIMES] = "mod($1, 1000000007) * $2",
    [FORM_HASH_FRACTION] = "mod($1, 1000003) / 1000003",
    [FORM_SUM_OF_HASHES] = "coalesce(sum(cast($1 as numeric)), 0)",
    [FORM_FLOAT_SUMS] = ("concat('~ ', count($1), ' ', count($2), ' ', coalesce(sum(abs($2)), 0), "
                         "' ', coalesce(sum($2), 0), ' ', coalesce(sum($2 * $3), 0), ' ', "
                         "coalesce(sqrt(sum($2 * $1)), 0))"),

    /* The bridge knows it by its comment, and reads a table's first rows without a query. */
    [FORM_GLANCE] = "select /* glance */ * from $1\nlimit $2",
    [FORM_WORKED_OUT_ONCE] = "",
    [FORM_WITHOUT_REPEATS] = "$1 distinct",
    [FORM_EXCEPT] = "($1\n) except distinct ($2\n)",
    [FORM_NO_ROWS_WHERE] = "select 1 from (select 1) as _one where ($1) limit 0",
    [FORM_ONE_COLUMN] =
        "(select null as _value from (select 1) where false union all ($1\n)) as _listed",
    [FORM_WITHOUT_NULLS] =
        "select listed_value from unnest(array($1)) as listed_value where listed_value is not null",
    [FORM_GIVEN_ROWS] = CANNOT_BE_SPELLED,
    [FORM_DISTINCT_ON] = "distinct $2",
    [FORM_FILTER] = CANNOT_BE_SPELLED,
    [FORM_ESCAPED_PATTERN] = CANNOT_BE_SPELLED,
};

const struct dialect bigquery_dialect = {
    .name = "bigquery",
    .syntax = &bigquery_syntax,
    .forms = forms,
    .has_star_replace = true,
    .correlates_by_equality = true,
    .lacks_values = true,
    .bills_whole_columns = true,
    .nulls_are_least = true,
    .types_without_equality = "array struct json geography",
};
