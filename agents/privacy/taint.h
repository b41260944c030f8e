/* Which columns hold personal data: those that YML marks, those that they are made from, and all
 * that are made from either. Where lineage cannot be followed, every column is taken to. */
#pragma once

#include "agents/facts/workspace.h"

struct taint;

/* NULL when the project marks nothing. The workspace's catalog must have been loaded. */
struct taint *taint_open(struct arena *arena, struct workspace *workspace);

bool taint_in_column(struct taint *taint, const struct dbt_node *node, const char *column);
/* Whether any column of the node, or of a table that it reads, holds some. */
bool taint_near_node(struct taint *taint, const struct dbt_node *node);
/* Whether the SQL reads a table that holds some, or one that cannot be told. */
bool taint_near_sql(struct taint *taint, const struct sql *sql);
bool taint_in_field(struct taint *taint, struct field *field);
bool taint_in_expr(struct taint *taint, struct expr *expr);
/* A plain count of personal values is not personal. */
bool taint_in_output(struct taint *taint, struct output *output);

enum naming { NAMES_NOTHING, NAMES_SAFE_VALUES, NAMES_PERSONAL_VALUES };
/* Anything in the SQL may bear the name, and it is personal if one of those is. `node`, whose SQL
 * it is, may be NULL; so may `sql`, where there is none or it cannot be read. */
enum naming taint_of_name(struct taint *taint, const struct dbt_node *node, const struct sql *sql,
                          const char *name);

/* Whether lineage may miss a path through it: COLUMNS(), PIVOT, SUMMARIZE, an unknown table. */
bool sql_is_opaque(const struct sql *sql);
/* The count(…) that the output is, or passes on unchanged; else NULL. */
struct expr *output_as_count(const struct output *output);
