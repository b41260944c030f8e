/* Whether rows are the same: in two versions of a model, in a group, or from run to run. */
#pragma once

#include "agents/runtime/subject.h"

/* Compares two queries as multisets, on the model's columns. It leaves out the columns that differ
 * from run to run, and the order within a list that has none. A point that may be refused, and is,
 * has other rows. `subject->sql` must be set. */
enum answer same_rows(struct subject *subject, struct point left, struct point right);
/* The same for the model's SQL as it is and with `changes`. */
enum answer same_rows_with(struct subject *subject, const patches *changes);
/* The model's query, with `changes` unless they are NULL. */
struct point point_changed(struct subject *subject, const patches *changes);
int compare_rows(bool *same, struct error *err, struct subject *subject, const char *left,
                 const char *right);
/* The same for the model's SQL as it is and with `changes`. */
int compare_changed(bool *same, struct error *err, struct subject *subject, const patches *changes);

/* Of a query's groups, the most rows that one has, and the most different values. */
struct group_spread {
    int64_t most_rows, most_values;
};
/* The select items that `groups` must have. */
const char *group_spread_items(struct arena *arena, const strings *values);
int group_spread_of(struct group_spread *spread, struct error *err, struct subject *subject,
                    const char *groups);

/* ROW_NUMBER, RANK, DENSE_RANK or NTILE with no order, or with one that is a constant. */
bool window_is_unordered(const struct expr *expr);
/* Whether a rebuild may give other values: it uses the clock, chance or an unordered window. */
bool output_is_volatile(struct arena *arena, struct output *output);
/* Whether a rebuild may give its rows other keys, which other tables hold. */
bool sql_has_volatile_keys(struct arena *arena, struct sql *sql);
