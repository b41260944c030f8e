#include "lib/sql/syntax.h"

#include <string.h>

#include "lib/base/arena.h"
#include "lib/sql/functions.h"

#define POSTGRES_RESERVED                                                                          \
    "all any asc both collate create desc distinct end except fetch for group lateral leading "    \
    "limit offset order returning some table to trailing using variadic window with "

const struct sql_syntax duckdb_syntax = {
    .name = "DuckDB",
    .adapters = "duckdb",
    .name_quote = '"',
    .string_prefixes = "exbn",
    .nested_comments = true,
    .dollar_quotes = true,
    .free_operators = true,
    .reserved = POSTGRES_RESERVED "describe pivot pivot_longer pivot_wider qualify show summarize "
                                  "unpivot",
    .type_names = "real=float",
    .concat_skips_nulls = true,
    .prefix_aliases = true,
    .from_first = true,
    .trailing_commas = true,
    .method_calls = true,
    .lambda_takers = "apply array_apply array_filter array_reduce array_transform columns filter "
                     "list_apply list_filter list_reduce list_transform reduce",
    .lateral_aliases = true,
    .values_prefix = "col",
    .joins_need_conditions = true,
    .functions = &duckdb_functions,
};

const struct sql_syntax postgres_syntax = {
    .name = "PostgreSQL",
    .adapters = "postgres",
    .name_quote = '"',
    .string_prefixes = "exbn",
    .nested_comments = true,
    .dollar_quotes = true,
    .hex_numbers = true,
    .free_operators = true,
    .bare_case = CASE_LOWER,
    .longest_name = 63,
    .concat_skips_nulls = true,
    .case_matters = true,
    .reserved = POSTGRES_RESERVED,
    .keywords = "user",
    .type_names = "real=float",
    .alias_names_value = true,
    .empty_select = true,
    .only_before_table = true,
    .values_prefix = "column",
    .values_base = 1,
    .joins_need_conditions = true,
    .casts_keep_names = true,
    .calls_give_names = true,
    .members_give_names = true,
    .functions = &postgres_functions,
};

const struct sql_syntax redshift_syntax = {
    .name = "Redshift",
    .adapters = "redshift",
    .name_quote = '"',
    .string_prefixes = "exbn",
    .nested_comments = true,
    .backslash_escapes = true,
    .dollar_quotes = true,
    .free_operators = true,
    .bare_case = CASE_LOWER,
    .quoted_case = CASE_LOWER,
    .longest_name = 127,
    .reserved = POSTGRES_RESERVED,
    .quoted_words =
        "aes128 aes256 allowoverwrite az64 backup between blanksasnull bytedict bzip2 credentials "
        "defrag deflate delta delta32k disable emptyasnull enable encode encrypt encryption "
        "explicit "
        "globaldict256 globaldict64k gzip identity ignore language lun luns lzo lzop minus "
        "mostly16 mostly32 mostly8 "
        "new nulls off offline oid old open parallel partition percent permissions raw readratio "
        "recover "
        "rejectlog resort respect restore snapshot system tag tdes text255 text32k timestamp top "
        "truncatecolumns "
        "unnest wallet without",
    .keywords = "sysdate user current_user_id",
    .type_names = "float=double real=float",
    .date_part_takers = {"date_add date_diff date_part pgdate_part"},
    .lateral_aliases = true,
    .paths_are_sources = true,
    .alias_names_value = true,
    .converts_type_first = true,
    .unpivots_objects = true,
    .values_prefix = "column",
    .values_base = 1,
    .joins_need_conditions = true,
    .casts_keep_names = true,
    .calls_give_names = true,
    .members_give_names = true,
    .functions = &redshift_functions,
};

const struct sql_syntax snowflake_syntax = {
    .name = "Snowflake",
    .adapters = "snowflake",
    .numbering_needs_order = true,
    .name_quote = '"',
    .line_comment = "//",
    .string_prefixes = "x",
    .backslash_escapes = true,
    .dollar_quotes = true,
    .bare_case = CASE_UPPER,
    .case_matters = true,
    .reserved = "distinct group order qualify with",
    .quoted_words =
        "account alter between connect connection current database delete drop exists following "
        "gscluster increment insert issue match_condition minus of organization regexp revoke "
        "rlike row rows sample schema set start "
        "trigger update values view whenever",
    .type_names = "number=decimal float=double real=double datetime=timestamp_ntz "
                  "timestampntz=timestamp_ntz timestampltz=timestamp_ltz timestamptz=timestamp_tz",
    .colon_paths = true,
    .trailing_commas = true,
    .arrow_lambdas = true,
    .date_part_takers = {"date_add date_diff date_part date_trunc", "last_day"},
    .lateral_aliases = true,
    .implicit_recursion = true,
    .hierarchy_operators = true,
    .omitted_schema = "PUBLIC",
    .values_prefix = "COLUMN",
    .values_base = 1,
    .table_functions = (const char *const[]){"flatten SEQ KEY PATH INDEX VALUE THIS",
                                             "split_to_table SEQ INDEX VALUE",
                                             "strtok_split_to_table SEQ INDEX VALUE", NULL},
    .functions = &snowflake_functions,
};

const struct sql_syntax bigquery_syntax = {
    .name = "BigQuery",
    .adapters = "bigquery",
    .name_quote = '`',
    .line_comment = "#",
    .string_prefixes = "rb",
    .backslash_escapes = true,
    .triple_quotes = true,
    .escapes_in_names = true,
    .hex_numbers = true,
    .dotted_quotes = true,
    .reserved = "asc desc distinct end except group limit order using window",
    .quoted_words = "assert_rows_modified between contains cube current define enum escape exclude "
                    "exists extract "
                    "following graph_table grouping groups hash if ignore interval lookup merge "
                    "new no nulls of over partition preceding "
                    "proto range recursive respect rollup rows set treat unbounded unnest within",
    .keywords = "current_datetime",
    .trailing_commas = true,
    .comma_is_join = true,
    .date_part_takers = {NULL, "date_trunc time_trunc last_day", "date_diff time_diff"},
    .paths_are_sources = true,
    .alias_names_value = true,
    .values_prefix = "f",
    .members_give_names = true,
    .functions = &bigquery_functions,
};

const struct sql_syntax spark_syntax = {
    .name = "Spark",
    .adapters = "spark databricks",
    .numbering_needs_order = true,
    .name_quote = '`',
    .string_prefixes = "rx",
    .nested_comments = true,
    .backslash_escapes = true,
    .typed_numbers = true,
    .type_names = "long=bigint short=smallint byte=tinyint real=float",
    .colon_paths = true,
    .arrow_lambdas = true,
    .date_part_takers = {"date_add date_diff"},
    .lateral_aliases = true,
    .values_take_alias = true,
    .types_take_collation = true,
    .nameless_calls = true,
    .values_prefix = "col",
    .values_base = 1,
    .casts_keep_names = true,
    .members_give_names = true,
    .functions = &spark_functions,
};

const struct sql_syntax trino_syntax = {
    .name = "Trino",
    .adapters = "trino athena",
    .name_quote = '"',
    .string_prefixes = "x",
    .hex_numbers = true,
    .bare_case = CASE_LOWER,
    .quoted_case = CASE_LOWER,
    .reserved = "distinct end except group order using with",
    .quoted_words = "alter between cube deallocate delete drop escape execute exists extract "
                    "grouping insert json_array "
                    "json_exists json_object json_query json_table json_value listagg normalize "
                    "prepare recursive rollup skip trim uescape values",
    .keywords = "current_path",
    .type_names = "real=float",
    .arrow_lambdas = true,
    .using_hides_sides = true,
    .values_prefix = "_col",
    .joins_need_conditions = true,
    .members_give_names = true,
    .functions = &trino_functions,
};

const struct sql_syntax *syntax_of_adapter(const char *adapter)
{
    static const struct sql_syntax *const all[] = {
        &duckdb_syntax,   &postgres_syntax, &redshift_syntax, &snowflake_syntax,
        &bigquery_syntax, &spark_syntax,    &trino_syntax};
    for (size_t i = 0; adapter && i < COUNT_OF(all); i++)
        if (words_find(all[i]->adapters, adapter))
            return all[i];
    return NULL;
}

const char *words_find(const char *list, const char *word)
{
    size_t length = strcspn(word, " ");
    if (!list || !length || word[length])
        return NULL;
    for (const char *at = list; (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return at;
    return NULL;
}

const char *words_renamed(struct arena *arena, const char *pairs, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = pairs; length && at && (at = strstr(at, word)); at++)
        if ((at == pairs || at[-1] == ' ') && at[length] == '=')
            return arena_strndup(arena, at + length + 1, strcspn(at + length + 1, " "));
    return NULL;
}
