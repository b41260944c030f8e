/* Edits to a query that follow its layout and its keywords' case, for SQL that people keep. */
#pragma once

#include "lib/sql/patch.h"
#include "lib/sql/tree.h"

/* Whether the query's first keyword is in upper case. */
bool edit_shouts(const struct query *query);
/* These lower-case keywords, in the case of that one. */
const char *edit_keywords(struct arena *arena, const struct query *query, const char *keywords);
/* The field as a person would write it there: qualified only where the query has several tables. */
const char *edit_field_name(struct arena *arena, const struct field *field);

/* Adds a select item after `previous` or, if that is NULL, at the end. `jinja` may be NULL.
 * False for a query with no select list. */
bool edit_add_item(struct arena *arena, patches *list, const struct query *query,
                   const struct expr *previous, const char *text, const char *jinja);
/* Nothing is added to GROUP BY ALL. False where there is no plain list of keys. */
bool edit_add_group_key(struct arena *arena, patches *list, const struct query *query,
                        const char *text);
/* ANDs a condition to the WHERE clause, which is made if need be. False without a FROM clause. */
bool edit_add_filter(struct arena *arena, patches *list, const struct query *query,
                     const char *condition);
/* ANDs a condition to another one, such as a join's. */
void edit_add_conjunct(struct arena *arena, patches *list, const struct expr *existing,
                       struct span written, const char *condition);
/* Whether one of the query's stars passes on a new column of this table. */
bool edit_star_covers(const struct query *query, const struct source *table);
