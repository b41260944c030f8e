/* The loads of an incremental model as one read-only statement: what its table would hold after a
 * first load and a step, and how that differs from its whole query. */
#pragma once

#include "lib/warehouse/point.h"

/* How dbt puts a step's rows into the table. With no key it appends them. */
struct strategy {
    strings key; /* SQL */
    bool key_is_expression;
    bool merges;        /* else it deletes and inserts */
    strings predicates; /* a stored row is replaced only where these hold */
    const char *table;  /* its name as a predicate may have it; may be NULL */
    const char *alias;  /* what the predicates call a stored row */
    strings kept;       /* the columns that a merge does not update */
    /* A microbatch reads only its own period of each input that has a time, and keeps only the rows
     * whose `batch_time`, if set, lies in it. */
    bool is_microbatch;
    const char *batch_time;
};

/* A table that the model reads. */
struct load_input {
    const char *from;
    const char *time; /* when each row arrives; NULL if all are there from the start */
    bool is_watched;  /* the step compares that time, so a row without one may yet arrive */
};
typedef VEC(struct load_input) load_inputs;

/* What the table holds before the step. */
enum split {
    SPLIT_RERUN, /* everything, so nothing new arrives */
    /* The rows before some time of the first input: */
    SPLIT_HALF,
    SPLIT_MOST,
    SPLIT_LAST,
    SPLIT_IN_DAY, /* one that is not the first of its day */
    SPLIT_LATE,   /* that of the row which comes longest after its `event_time` */
    SPLIT_IN_TIE, /* one that several rows have, of which one is loaded */
    /* The stored table: */
    SPLIT_STORED,
    SPLIT_REWOUND, /* up to the `mark` of the first row that it lacks */
    SPLIT_NO_STEP, /* and no step is run */
    SPLIT_COUNT,
};

struct loads {
    const struct speller *speller;
    struct strategy strategy;
    load_inputs inputs;
    const char *event_time; /* in the first input */
    const char *tie_order;  /* any order of its rows */
    int64_t slice;          /* if set, only so many of its rows take part: the earliest… */
    bool slices_latest;     /* …or the latest */
    const char *known_cut;  /* if set, the value of loads_cut for the one split that is asked */
    const char *stored;     /* the model's table */

    strings columns;       /* those that a load writes, quoted */
    strings names, values; /* those that are compared, and what of each */
    strings identity;      /* the names that tell a changed row from another; may be empty */
    const char *mark;      /* the name that says how old a row is; may be NULL */
    const char *anchor;    /* one that may stay the same in a row's versions; may be NULL */

    /* The whole query or, if `loaded` is set, the step that reads that table. `tables` stand for
     * the inputs, and NULL leaves them as they are. */
    const char *(*write)(const void *context, const strings *tables, const char *loaded);
    const void *context;
};

/* At most one row, with the `_time` at which a split parts the inputs; no `from` if none does. */
struct point loads_cut(const struct loads *loads, enum split split);

/* `splits` has a bit for each. Gives the rows that differ, with `_surplus`: how many copies too
 * many, or too few, there are. */
struct point loads_differing_rows(const struct loads *loads, unsigned splits);

/* What loads_differences gives for each identity that differs. */
enum load_tally {
    TALLY_MISSING,
    TALLY_EXTRA,
    TALLY_CHANGED,
    TALLY_NULL_KEYS, /* extra rows with a NULL in the key */
    TALLY_HISTORY,   /* extra rows that are older than all of the whole query's */
    TALLY_COUNT,
};
struct point loads_differences(const struct loads *loads, unsigned splits);
/* Measures of that point. */
const char *loads_tally(const struct loads *loads, enum split split, enum load_tally tally);
const char *loads_changes_in(const struct loads *loads, enum split split, size_t name);
/* By how many seconds the oldest differing row is behind the stored table's latest mark. */
const char *loads_seconds_behind(const struct loads *loads);
