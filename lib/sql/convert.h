/* DuckDB's serialised tree, 1.x or 2.x, turned into our own nodes. Only convert.c and
 * convert_expr.c know the shape of its JSON. Private to lib/sql. */
#pragma once

#include "lib/sql/tree.h"

struct query *convert_statement(struct error *err, struct sql *sql, const cJSON *parsed);
struct query *convert_query(struct sql *sql, struct query *parent, const cJSON *node);

/* Where the expression being converted stands. */
struct place {
    struct query *query;
    enum clause clause;
    struct expr *parent;
};

/* NULL gives NULL. */
struct expr *convert_optional_expr(struct place place, const cJSON *node);
void convert_exprs(exprs *list, struct place place, const cJSON *nodes);
/* The one byte that the parser points at; empty if it points at none. */
struct span convert_location(const struct sql *sql, const cJSON *node);
