/* Whether rows are the same: in two versions of a model, in a group, or from run to run. */
#pragma once

#include "agents/facts/subject.h"

/* Whether it is made from a list whose order is left to chance. */
bool output_lists_in_any_order(struct arena *arena, struct output *output);
/* What of a column is the same in every run of one query. `output` may be NULL. */
const char *steady_value(struct subject *subject, struct column column, struct output *output);
/* Compares two queries as multisets, on the model's columns. It leaves out the columns that differ
 * from run to run, and the order within a list that has none. A point that may be refused, and is,
 * has other rows. `subject->sql` must be set. */
enum answer same_rows(struct subject *subject, struct point left, struct point right);
/* The same for the model's SQL as it is and with `changes`. */
enum answer same_rows_with(struct subject *subject, const patches *changes);
/* How many different rows come or go with `changes`, and by how many the count moves. */
int64_t rows_changed_by(struct subject *subject, const patches *changes);
/* The model's query, with `changes` unless they are NULL. */
struct point point_changed(struct subject *subject, const patches *changes);

/* Of the rows that agree in `keys`, and their `values`. */
struct spread {
    enum answer some_differ;
    enum answer are_copies; /* some keys have several rows, and none has two that differ */
};
struct spread spread_of(struct subject *subject, struct point point, const strings *keys,
                        const strings *values);
