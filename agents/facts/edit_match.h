/* Two versions of one model's SQL, bound to the same relations: what stands, in the `other`, for a
 * part of the one. It works from old to new and from new to old. Each gives NULL where nothing
 * does, where that is in doubt, and where `other` is NULL. */
#pragma once

#include "lib/sql/tree.h"

/* The result; the CTE of that name; or the subquery or branch in that place. */
struct query *query_counterpart(const struct sql *other, const struct query *query);
/* The output of that name, in the counterpart of its query. */
struct output *output_counterpart(const struct sql *other, const struct output *output);
/* The table of `other` that reads the same; of several, the one with its alias. */
struct source *table_counterpart(const struct query *other, const struct source *table);
/* The only join of the same two relations, or else the one with its alias in its query. */
struct source *join_counterpart(struct arena *arena, const struct sql *other,
                                const struct source *join);
/* The call of that function in the same place among them, or else the one with its alias. */
struct expr *window_counterpart(struct arena *arena, const struct sql *other,
                                const struct expr *window);
/* An expression with the same words, anywhere; layout, comments and keywords' case aside. */
struct expr *expr_counterpart(struct arena *arena, const struct sql *other,
                              const struct expr *expr);

/* Whether both read one relation or ephemeral model, or CTEs of one name. */
bool tables_are_same(const struct source *left, const struct source *right);
/* The first of `list` that none of `others` is the same as; or NULL. */
struct source *table_not_among(const sources *list, const sources *others);
/* How often the model's own SQL names it. */
size_t table_times_read(const struct sql *sql, const struct source *table);
