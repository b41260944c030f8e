/* Holds the rows at a point to rows that were written down: expected rows, or a pin's. */
#pragma once

#include "agents/facts/subject.h"
#include "agents/proof/row_diff.h"

struct table_diff {
    struct row_diff
        rows;        /* empty for a pin when the point has far more rows: `total` says it all */
    int64_t total;   /* of the point; not counted under `only_keyed` */
    const char *sql; /* gave the rows that were compared */
};

/* Without keys in `rules`, it takes the model's declared key, else the first column. */
int table_diff(struct table_diff *out, struct error *err, struct subject *subject,
               struct point point, const struct rows *want, struct row_diff_rules rules);
/* The first rows of these columns, with their values whole, which a sample's are not. */
const struct rows *rows_at(struct error *err, struct subject *subject, struct point point,
                           const columns *list, size_t most);
