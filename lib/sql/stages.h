/* The stages of sql_read that follow convert.h. Private to lib/sql. */
#pragma once

#include "lib/sql/tree.h"

/* locate.c. False when tree and tokens disagree about a query, a select item or a source. */
bool locate_query(struct query *query, struct range range);
/* Finds the parentheses around a subquery of `owner`. */
bool locate_subquery(struct query *subquery, const struct query *owner);
bool locate_is_query_group(const struct tokens *tokens, int open);

/* locate_expr.c. An empty range means that the expression must be found from its location. */
bool locate_expr(struct expr *expr, struct range range);
struct range locate_without_direction(const struct tokens *tokens, struct range range);

/* bind.c */
void bind_statement(struct sql *sql, struct db *db, const struct sql_resolver *resolver);

/* names.c */
struct field *source_add_field(struct source *source, const char *name, struct output *output);
/* Sets `field` or `output` of a column reference, where the name is found. */
void resolve_column(struct expr *column);
/* In DuckDB `email.lower()` is `lower(email)`: if a call's qualifier names a column, this makes
 * that its first argument. */
void resolve_receiver(struct expr *call);
struct source *query_table(const struct query *query, const char *name);
