/* A set of rows that can be measured: a table, or a place inside a model's query. One that is cut
 * from a model keeps the model's own text, and carries the CTEs that it needs. */
#pragma once

#include "lib/sql/cut.h"
#include "lib/warehouse/spell.h"

struct point {
    struct surround ctes;
    const char *from;  /* NULL when the rows cannot be written out */
    const char *where; /* may be NULL */
    /* The SQL may well be refused, as a model's old version may be, and the caller has a use for
     * that answer. */
    bool may_be_refused;
};

/* `from` is a relation's quoted name, or anything else that can follow FROM. */
struct point point_table(const char *from);
/* The result of a statement. */
struct point point_of(const struct speller *speller, const char *sql);
/* One table or join of a FROM clause, with `changes` (may be NULL) applied to it and its CTEs. */
struct point point_source(const struct speller *speller, const struct source *source,
                          const patches *changes);
/* A query's FROM and WHERE: its rows before any grouping. */
struct point point_input(const struct speller *speller, struct query *query,
                         const patches *changes);
/* `items` over the rows that a query's windows see: after its grouping and before its QUALIFY. */
struct point point_windowed(const struct speller *speller, struct query *query, const char *items);
/* A query's result with more select items, which see its groups however it spells them. */
struct point point_output(const struct speller *speller, struct query *query, const strings *items,
                          const patches *changes);

/* Each narrows or reshapes a point. A piece of SQL that is NULL gives a point with no `from`. */
struct point point_where(const struct speller *speller, struct point point, const char *condition);
/* SELECT <items> FROM <point> <tail> */
struct point point_select(const struct speller *speller, struct point point, const char *items,
                          const char *tail);
struct point point_first(const struct speller *speller, struct point point, const char *items,
                         int64_t rows);
/* A row for each value of `keys` that several rows have: key_1, key_2, …, and `copies`. */
struct point point_repeats(const struct speller *speller, struct point point, const strings *keys);
/* The same among its first rows. */
struct point point_repeats_early(const struct speller *speller, struct point point,
                                 const strings *keys, int64_t rows);
/* The same for a list of columns, which keep their names. */
struct point point_groups_of_several(const struct speller *speller, struct point point,
                                     const char *keys);
struct point point_tentative(struct point point);

/* The same SELECT as a whole statement; `tail` may be "". */
const char *point_sql(const struct speller *speller, struct point point, const char *items,
                      const char *tail);
/* The same without its CTEs, for a subquery in a point of the same query. */
const char *point_subquery(const struct speller *speller, struct point point, const char *items);
/* One statement for several that each give one row: that row has all their values, in order. */
const char *point_merge(struct arena *arena, const strings *statements);
