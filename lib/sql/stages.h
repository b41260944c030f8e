/* The stages of sql_read. Private to lib/sql. */
#pragma once

#include "lib/sql/tree.h"

/* strict.c. `original` is the text that the warehouse will be given. */
int strict_check_tokens(struct error *err, const struct tokens *tokens, const char *original);

/* parser.c. Sets the root, with pointers from parents to children only. */
int parse_statement(struct error *err, struct sql *sql, bool is_strict);
int refuse_nesting(struct error *err);

/* link.c. Sets the pointers back, and each query's lists of expressions, tables and joins. */
int link_statement(struct error *err, struct sql *sql);

/* bind.c */
int bind_statement(struct error *err, struct sql *sql, const struct sql_reading *reading);

/* bind_source.c. Each gives a source its fields, once what it reads is bound. */
void add_query_fields(struct source *source);
void add_column_fields(struct source *source, columns list);
void add_other_fields(struct source *source, const struct sql_reading *reading);
void add_join_fields(struct source *join);

/* bind_output.c */
void add_item_outputs(struct expr *item);
void add_branch_outputs(struct query *query);
/* Ties an output that an open query was asked for to where it would come from. */
void imply_output(struct output *output);

/* names.c */
struct field *source_add_field(struct source *source, const char *name, struct output *output);
/* Those two never guess. */
struct field *source_known_field(struct source *source, const char *name);
struct output *query_known_output(struct query *query, const char *name);
struct source *query_table(struct query *query, const char *name);
/* The CTE that a table's name means where it stands; or NULL. */
struct cte *source_visible_cte(const struct source *source);

/* resolve.c */
/* Sets `field` or `output` of a column reference, where the name is found. */
void resolve_column(struct expr *column);
/* In DuckDB `email.lower()` is `lower(email)`: if a call's qualifier names a column, this makes
 * that its first argument. */
void resolve_receiver(struct expr *call);
/* A column, not yet resolved, for a dotted name that the parser took for something else. */
struct expr *column_from_path(struct query *query, enum clause clause, struct expr *parent,
                              strings path, size_t start);
