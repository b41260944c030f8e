/* A model's counts, counted again in each way, in every group, under the model's own filters. */
#pragma once

#include "agents/facts/subject.h"

struct count {
    const char *column; /* the model's column that shows it */
    struct expr *call;  /* COUNT(…) */
    const char *entity; /* X in total_X, unique_X, num_X…; NULL for another name */
    enum count_intent { COUNTS_ROWS, COUNTS_DISTINCT, COUNTS_EITHER } intent;
    struct expr *value;      /* its argument, or what a CASE there gives; NULL for COUNT(*) */
    struct expr *key;        /* the same, where that is a plain column */
    struct field *entity_id; /* the column that identifies an X there; may be NULL */
};
typedef VEC(struct count) counts;

/* The outputs that are a bare COUNT, passed on unchanged but for a COALESCE or a cast. Under a name
 * that asks for distinct things, it may also have a FILTER or a CASE. */
counts counts_of(struct subject *subject);

struct recount {
    bool is_known;
    int64_t groups;
    int64_t value, rows,
        distinct; /* the model's, COUNT(*) and COUNT(DISTINCT key), over all groups */
    int64_t groups_with_more_rows, groups_with_repeats;
    struct point point; /* has a row for each group */
};

/* `key` is SQL that holds in the count's query, and is taken in the rows that the count takes. */
struct recount recount(struct subject *subject, const struct count *count, const char *key);
/* Up to `limit` groups, those in which the counts differ most first. */
const struct rows *recount_groups(struct subject *subject, const struct count *count,
                                  const struct recount *counted, size_t limit);
