#include "lib/sql/functions.h"

#include "lib/base/text.h"

/* Classes go by usual names. An order-dependent function is listed as an aggregate too, if it is
 * one. */
static const struct function_words common = {
    .aggregates = "count sum min max avg any_value array_agg string_agg bool_and bool_or "
                  "bit_and bit_or bit_xor count_if max_by min_by median mode corr covar_pop "
                  "covar_samp stddev stddev_pop stddev_samp variance var_pop var_samp kurtosis "
                  "skewness percentile_cont percentile_disc approx_count_distinct "
                  "approx_percentile approx_top_k grouping grouping_id",
    .random = "random rand uuid",
    .clock = "now current_date current_time current_timestamp localtime localtimestamp",
    .order_dependent = "any_value array_agg string_agg max_by min_by mode row_number ntile "
                       "lag lead first_value last_value nth_value",
    .synonyms = "ifnull=coalesce nvl=coalesce countif=count_if every=bool_and "
                "listagg=string_agg substr=substring ceiling=ceil pow=power len=length "
                "char_length=length character_length=length lcase=lower ucase=upper "
                "datepart=date_part datediff=date_diff dateadd=date_add timestampdiff=date_diff "
                "timestampadd=date_add",
};

const struct function_words duckdb_functions = {
    .aggregates = "first last arg_max_null arg_min_null arg_max_nulls_last arg_min_nulls_last "
                  "bitstring_agg count_star product fsum favg sumkahan kahan_sum geomean "
                  "geometric_mean wavg weighted_avg mad quantile quantile_cont quantile_disc "
                  "approx_quantile reservoir_quantile histogram histogram_exact entropy "
                  "kurtosis_pop sem json_group_array json_group_object json_group_structure "
                  "variant_group_object st_union_agg st_extent_agg",
    .row_giving = "unnest unlist regexp_split_to_table generate_subscripts",
    .random = "uuidv4 uuidv7 gen_random_uuid nextval currval",
    .clock = "today get_current_time get_current_timestamp current_localtime "
             "current_localtimestamp transaction_timestamp ago",
    .order_dependent = "first last arg_max_null arg_min_null arg_max_nulls_last arg_min_nulls_last "
                       "json_group_array json_group_object",
    .synonyms = "mean=avg arbitrary=first arg_max=max_by argmax=max_by arg_min=min_by "
                "argmin=min_by list=array_agg group_concat=string_agg rank_dense=dense_rank "
                "datetrunc=date_trunc datesub=date_sub",
};

const struct function_words postgres_functions = {
    .aggregates = "json_agg jsonb_agg json_agg_strict jsonb_agg_strict json_object_agg "
                  "jsonb_object_agg json_arrayagg json_objectagg xmlagg range_agg "
                  "range_intersect_agg first last st_extent",
    .row_giving = "unnest generate_series generate_subscripts regexp_split_to_table regexp_matches "
                  "string_to_table json_array_elements jsonb_array_elements "
                  "json_array_elements_text jsonb_array_elements_text json_each jsonb_each "
                  "json_each_text jsonb_each_text json_object_keys jsonb_object_keys "
                  "jsonb_path_query json_populate_recordset jsonb_populate_recordset",
    .random = "random_normal gen_random_uuid uuid_generate_v1 uuid_generate_v4 uuidv4 uuidv7 "
              "nextval currval",
    .clock = "transaction_timestamp statement_timestamp clock_timestamp timeofday",
    .order_dependent = "json_agg jsonb_agg json_agg_strict jsonb_agg_strict json_object_agg "
                       "jsonb_object_agg json_arrayagg json_objectagg xmlagg first last",
};

const struct function_words redshift_functions = {
    .aggregates = "hll hll_create_sketch hll_combine st_collect",
    .row_giving = "generate_series",
    .clock = "getdate sysdate timeofday",
};

const struct function_words snowflake_functions = {
    .aggregates = "array_union_agg array_unique_agg object_agg "
                  "boolxor_agg bitand_agg bitor_agg bitxor_agg hash_agg hll hll_accumulate "
                  "hll_combine minhash minhash_combine skew variance_pop variance_samp "
                  "approx_percentile_accumulate approx_percentile_combine approx_top_k_accumulate "
                  "approx_top_k_combine approximate_count_distinct approximate_similarity "
                  "bitmap_construct_agg bitmap_or_agg st_union_agg st_collect",
    .random = "uuid_string randstr seq1 seq2 seq4 seq8",
    .clock = "getdate sysdate systimestamp",
    .order_dependent = "array_union_agg array_unique_agg conditional_change_event "
                       "conditional_true_event",
    .synonyms = "arrayagg=array_agg booland_agg=bool_and boolor_agg=bool_or timediff=date_diff "
                "timeadd=date_add",
};

const struct function_words bigquery_functions = {
    .aggregates = "array_concat_agg approx_quantiles "
                  "approx_top_count approx_top_sum st_union_agg st_centroid_agg st_extent "
                  "init merge merge_partial",
    .random = "generate_uuid",
    .clock = "current_datetime",
    .order_dependent = "array_concat_agg",
    .synonyms = "logical_and=bool_and logical_or=bool_or datetime_trunc=date_trunc "
                "timestamp_trunc=date_trunc datetime_diff=date_diff timestamp_diff=date_diff "
                "datetime_add=date_add timestamp_add=date_add",
};

const struct function_words spark_functions = {
    .aggregates = "first last first_value last_value collect_set "
                  "percentile percentile_approx std try_avg try_sum count_min_sketch "
                  "histogram_numeric hll_sketch_agg hll_union_agg bitmap_construct_agg "
                  "bitmap_or_agg",
    .row_giving = "explode explode_outer posexplode posexplode_outer inline inline_outer stack",
    .random = "randn randstr uniform shuffle monotonically_increasing_id",
    .clock = "curdate getdate",
    .order_dependent = "first last collect_set",
    .synonyms = "mean=avg any=bool_or some=bool_or collect_list=array_agg timediff=date_diff",
};

const struct function_words trino_functions = {
    .aggregates = "approx_distinct approx_set approx_most_frequent checksum "
                  "geometric_mean histogram numeric_histogram map_agg map_union multimap_agg merge "
                  "reduce_agg bitwise_and_agg bitwise_or_agg bitwise_xor_agg qdigest_agg "
                  "tdigest_agg set_agg set_union",
    .random = "shuffle",
    .order_dependent = "map_agg map_union multimap_agg",
    .synonyms = "arbitrary=any_value",
};

const char *function_usual_name(struct arena *arena, const struct sql_syntax *syntax,
                                const char *name)
{
    const char *usual = words_renamed(arena, syntax->functions->synonyms, name);
    usual = usual ? usual : words_renamed(arena, common.synonyms, name);
    return usual ? usual : name;
}

static unsigned classes_in(const struct function_words *words, const char *name)
{
    return (words_find(words->aggregates, name) ? FUNCTION_AGGREGATE : 0U) |
           (words_find(words->row_giving, name) ? FUNCTION_GIVES_ROWS : 0U) |
           (words_find(words->random, name) ? FUNCTION_VOLATILE : 0U) |
           (words_find(words->clock, name) ? FUNCTION_VOLATILE | FUNCTION_READS_CLOCK : 0U) |
           (words_find(words->order_dependent, name) ? FUNCTION_ORDER_DEPENDENT : 0U);
}

unsigned function_classes(const struct sql_syntax *syntax, const char *name)
{
    return classes_in(&common, name) | classes_in(syntax->functions, name) |
           (text_starts_with(name, "regr_") ? FUNCTION_AGGREGATE : 0U);
}
