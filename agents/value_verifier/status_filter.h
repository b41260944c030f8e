/* The parts of value.3. */
#pragma once

#include "agents/findings/remedy.h"
#include "agents/value_verifier/metric.h"
#include "lib/sql/lineage.h"

/* Rows that the metric takes and should not. */
struct exclusion {
    const struct metric *metric;
    struct field *status; /* of the last table of the path */
    strings found;        /* the excluded statuses that it holds, in lower case */
};

/* With `anywhere`, another reading of the same relation counts too, as in a filter's subquery. */
bool lineage_has_status(const struct lineage *lineage, const struct field *wanted, bool anywhere);

/* status_doubt.c. With YES, `doubt` is a sentence on why the rows may belong in the metric. */
enum answer exclusion_is_doubtful(const char **doubt, const struct exclusion *exclusion);
/* Whether the path ends in parts of a sale, such as an invoice's charges, and the amounts are not
 * theirs. */
bool status_is_of_a_part(const struct metric *metric);

/* status_repair.c */

/* Whether the query's rows start from the table that has the status. */
bool exclusion_drives(const struct exclusion *exclusion, struct query *query);
/* Patches that keep those rows from the aggregate, whatever else that changes. */
patches exclusion_drop_rows(const struct exclusion *exclusion);
/* False where no rule can leave the rest of the model as it is. */
bool exclusion_remedy(struct remedy *remedy, const struct exclusion *exclusion);
