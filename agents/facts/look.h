/* Seeks rows that show a fault, at a bounded cost: first with each table cut to its first rows, and
 * in full only once some have been seen. Every point here may be refused. */
#pragma once

#include "agents/facts/subject.h"

struct look {
    struct point first, whole;
};

/* Cuts each table of the model's SQL to its first LARGE_TABLE_ROWS rows. */
patches look_limits(struct subject *subject);
struct look look_at_source(struct subject *subject, const struct source *source);
/* A query's rows before any grouping. */
struct look look_at_input(struct subject *subject, struct query *query);
/* A query's result, with more select items. */
struct look look_at_output(struct subject *subject, struct query *query, const strings *items);
struct look look_where(struct subject *subject, struct look look, const char *condition);

/* The first measure counts the rows that are sought. Unless it is 0, the reading is of all rows. */
#define LOOK_FOR(subject, look, ...)                                                               \
    look_for(subject, look,                                                                        \
             &(measures){(struct measure[]){__VA_ARGS__},                                          \
                         COUNT_OF(((struct measure[]){__VA_ARGS__})), 0})
struct reading look_for(struct subject *subject, struct look look, const measures *list);
