/* Two sets of rows compared in memory. Order is ignored, and duplicates count. */
#pragma once

#include "lib/warehouse/db.h"

struct row_diff_rules {
    strings keys;    /* a missing and an extra row that agree on these are one changed row */
    bool only_keyed; /* ignore actual rows whose keys no expected row has */
    /* A person wrote the expected rows: blank, NULL and "" are alike, and numbers may be rounded.
     */
    bool handwritten;
};

struct row_diff {
    size_t missing, extra, changed;
    strings columns;    /* those in which changed rows differ */
    struct rows sample; /* a few rows of each kind, after a column that says which */
};

/* Both have the columns of `expected`, in that order. */
struct row_diff rows_diff(struct arena *arena, const struct rows *expected,
                          const struct rows *actual, const struct row_diff_rules *rules);
/* How many rows differ. */
size_t row_diff_count(const struct row_diff *diff);
/* "2 missing, 1 changed (in amount)". */
const char *row_diff_describe(struct arena *arena, const struct row_diff *diff);
/* Puts the counts in a finding's "numbers", and the sample in its "sample". */
void row_diff_put_json(cJSON *finding, const struct row_diff *diff);
