/* The parts of value.3. */
#pragma once

#include "agents/remedy.h"

/* One aggregate that a metric is made from. */
struct metric {
    struct subject *subject;
    const struct domain *domain;
    struct output *output; /* the model's column */
    struct expr *call;
    sources path; /* from the aggregate's query down to the table being looked at */
    /* By map_key_of: the aggregates of all metrics, and those that are meant to take every row. */
    const struct map *metric_calls, *inclusive_calls;
};

/* Rows that the metric takes and should not. */
struct exclusion {
    const struct metric *metric;
    struct field *status; /* of the last table of the path */
    strings found;        /* the excluded statuses that it holds, in lower case */
};

bool call_adds_up(const struct expr *call);
/* Whether the aggregate's values come from this table. */
bool metric_reads(const struct metric *metric, const struct source *table);
/* The aggregates of the metric that take this one's results in. */
exprs metric_calls_above(const struct metric *metric);

/* status_repair.c */

/* Patches that keep those rows from the aggregate, whatever else that changes. */
patches exclusion_drop_rows(const struct exclusion *exclusion);
/* False where no rule can leave the rest of the model as it is. */
bool exclusion_remedy(struct remedy *remedy, const struct exclusion *exclusion);
