/* The aggregates of a model that give one of its domain's metrics. */
#pragma once

#include "agents/facts/subject.h"

struct metric {
    struct subject *subject;
    const struct domain *domain;
    struct output *output; /* the model's column */
    struct expr *call;
    sources path; /* from the aggregate's query down to the table being looked at */
    /* By map_key_of: the aggregates of all metrics, and those that are meant to take every row. */
    const struct map *metric_calls, *inclusive_calls;
};
typedef VEC(struct metric) metrics;

/* One for each aggregate of each such column. Those that may be gross come last. */
metrics metrics_of(struct subject *subject);

bool call_adds_up(const struct expr *call);
/* Whether the aggregate's values come from this table. */
bool metric_reads(const struct metric *metric, const struct source *table);
/* The aggregates of the metric that take this one's results in. */
exprs metric_calls_above(const struct metric *metric);
/* What the queries on the path filter, join or group by, and what the first of them selects. */
exprs metric_deciding_exprs(const struct metric *metric);
/* Whether the name has one of the words, other than in a phrase such as `all_time`. */
bool name_is_inclusive(const struct subject *subject, const char *name, const strings *words);
