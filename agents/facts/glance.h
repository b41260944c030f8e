/* One read of a table's first rows. For a small table that is all of them, and it settles most
 * questions without another query. It only ever rules a fault out: to report one takes SQL. */
#pragma once

#include "agents/runtime/subject.h"

enum variety { ALL_NULL, ONE_VALUE, SEVERAL_VALUES };

/* The truths hold for the whole table, and are false when only part of it was read. */
struct column_glance {
    enum variety variety; /* among the rows that were read */
    bool is_unique;       /* NULL aside */
    bool has_no_null;
    bool is_ordinary; /* no number is negative, and no date lies outside 1900 to 2099 */
};

struct glance {
    bool is_whole;
    int64_t rows; /* that were read */
    const struct column_glance *columns;
    const struct rows *sample; /* the first few, with long values cut */
};

const struct glance *glance_model(struct error *err, struct subject *subject);
/* Taken once for each relation. */
const struct glance *glance_relation(struct error *err, struct workspace *workspace,
                                     const struct relation *relation);
/* Of one of the model's columns. Nothing is true of it where it could not be read. */
struct column_glance glance_column(struct subject *subject, const char *name);
