#include "lib/warehouse/dialects/dialects.h"
#include "lib/warehouse/ties_sql.h"

static const char *const forms[FORM_COUNT] = {
    [FORM_DISTINCT_DENSE] = ("coalesce(bit_count(bitstring_agg(cast($1 as bigint), "
                             "cast($2 as bigint), cast($3 as bigint))), 0)"),
    /* Twice: DuckDB mixes columns almost linearly, and a sum would let rows trade values. */
    [FORM_ROWS_DIGEST] = "(count(*) || ':' || coalesce(sum(hash(hash($1))), 0))",
    [FORM_HASH] = "hash($1)",
    [FORM_ROW_HASH] = "hash($1)",
    [FORM_NFC] = "nfc_normalize($1)",
    [FORM_STABLE_HASH] = "(md5_number_lower($1) >> 4)",
    [FORM_SORTED_CHARACTERS] = "list_sort(string_split($1, ''))",
};

const struct dialect duckdb_dialect = {
    .name = "duckdb",
    .syntax = &duckdb_syntax,
    .forms = forms,
    .keeps_cte_rows = true,
    .reads_files = true,
    .locks_out_writers = true,
    .has_star_replace = true,
    .skips_blocks = true,
    .ties_query = duck_ties_query,
};
