/* Queries cut from the model's own text at any CTE, join or clause, so that they mean exactly what
 * the model means, in its dialect. Each carries the CTEs that it needs, and no others. */
#pragma once

#include "lib/sql/patch.h"
#include "lib/sql/tree.h"

/* What goes around a SELECT, so that it stands where `query` stands. */
struct surround {
    const char *before, *after;
};
struct surround cut_surround(struct arena *arena, struct query *query, const patches *changes);
/* `body` as a whole statement that stands where `query` stands. `changes` (may be NULL) are
 * applied to the CTEs. */
const char *cut_at(struct arena *arena, struct query *query, const patches *changes,
                   const char *body);
/* The query itself. */
const char *cut_query(struct arena *arena, struct query *query);
/* SELECT <items> FROM <one table or join> <tail> */
const char *cut_source(struct arena *arena, struct source *source, const char *items,
                       const char *tail);
/* The query with more select items, so that they see its groups however it spells them, and with
 * `changes` (may be NULL) applied. NULL for a query that has no select list. */
const char *cut_with_items(struct arena *arena, struct query *query, const char *items,
                           const patches *changes);
/* The whole statement with `changes` applied. */
const char *cut_changed(struct arena *arena, const struct sql *sql, const patches *changes);

/* Whether nothing names it above its join, as on Trino for a padded side's USING column. Its SQL is
 * then refused there, and holds only for its table alone. */
bool field_is_hidden(const struct field *field);
/* Whether only its bare name stands for it, as for a column that USING merges. */
bool field_has_no_qualifier(const struct field *field);
/* A reference to the field that holds in its source's query. */
const char *field_sql(struct arena *arena, const struct field *field);
/* The expression's text; for an alias or an ordinal, that of what it names. NULL if not known. */
const char *expr_sql(struct arena *arena, const struct expr *expr);
/* With its direction. */
const char *order_key_sql(struct arena *arena, const struct expr *key);
strings exprs_sql(struct arena *arena, const exprs *list);
const char *output_sql(struct arena *arena, const struct output *output);
/* The GROUP BY keys as expressions, however they were written. False if one is not known. */
bool query_group_keys(strings *keys, struct arena *arena, struct query *query);

/* Replaces a table in its FROM clause, under the same name, by a query that reads PATCH_HOLE. */
void patch_wrap_source(struct arena *arena, patches *list, const struct source *source,
                       const char *query);
/* Has a table read the CTE `cte`, under the same name. */
void patch_redirect_source(struct arena *arena, patches *list, const struct source *table,
                           const char *cte);

/* The equalities of a join, as expressions over each side alone. For a comma or CROSS join they are
 * taken from the WHERE clause. */
struct join_keys {
    strings left, right;
    fields left_fields, right_fields; /* those of the keys that are plain columns */
    bool complete;                    /* the join has no other condition */
};
struct join_keys join_keys_of(struct arena *arena, struct source *join);
