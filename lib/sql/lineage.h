/* Where a value comes from, through every CTE and subquery. */
#pragma once

#include "lib/sql/inspect.h"

/* Follows a field down while it is passed on unchanged: to a relation's field, or to the field
 * whose `output` computes it. */
struct field *field_origin(struct field *field);
/* The expression that computes a column or an alias, however often it was passed on since. Any
 * other expression, and a relation's column, gives the last reference. */
struct expr *expr_definition(struct expr *expr);
/* What its table calls it: `from t as x(a, b)` renames by position. */
const char *field_column_name(const struct field *field);

/* Everything that a value is computed from, at every level down to the relations. */
struct lineage {
    fields fields; /* those whose source is a SOURCE_RELATION are the real columns */
    exprs exprs;
};
struct lineage lineage_of_output(struct arena *arena, struct output *output);
struct lineage lineage_of_expr(struct arena *arena, struct expr *expr);
/* What decides which rows there are: joins, filters, grouping, DISTINCT and limiting orders, in
 * every live query. */
struct lineage lineage_of_rows(struct arena *arena, struct sql *sql);
