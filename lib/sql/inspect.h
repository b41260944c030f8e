/* Questions about one expression, query or source of a bound tree. */
#pragma once

#include "lib/sql/tree.h"

/* An operator, a call or a subquery of this name. Accepts NULL. */
bool expr_is(const struct expr *expr, const char *name);
/* The sign that says the same with its operands swapped; NULL for any other operator. */
const char *comparison_turned(const char *sign);
/* `||`, or a CONCAT that a NULL makes NULL as well. Accepts NULL. */
bool expr_joins_texts(const struct expr *expr);
/* An operator that gives true or false. */
bool expr_is_test(const struct expr *expr);
bool expr_is_aggregate(const struct expr *expr);
/* A call in a select list that turns one row into any number, such as unnest(). */
bool expr_gives_rows(const struct expr *expr);
/* Whether an aggregate or a window lies in it, or behind an alias in it. Accepts NULL. */
bool expr_reads_many_rows(const struct expr *expr);
/* row_number(), rank() or dense_rank(). Accepts NULL. */
bool expr_is_rank(const struct expr *expr);
/* A select item that is `*` or `t.*`, and changes no column. */
bool expr_is_plain_star(const struct expr *expr);
/* A literal or NULL, also in a cast or as `(select 1)`. */
bool expr_is_constant(const struct expr *expr);
/* Why two runs may give different values. */
enum volatility {
    VOLATILE_CLOCK = 1,
    VOLATILE_CHANCE = 2, /* random(), uuid(), a sequence */
    VOLATILE_ORDER = 4,  /* rows are numbered in no order, or in a constant one */
};
/* Of this node alone, not of its operands. */
unsigned expr_volatility(const struct expr *expr);
/* The clock or chance. */
bool expr_is_volatile(const struct expr *expr);
/* Arguments, window keys, the filter and a star's replacements; never a subquery's insides. */
exprs expr_children(struct arena *arena, const struct expr *expr);
bool exprs_has(const exprs *list, const struct expr *expr);
/* The expression and all below it, parents first. An alias leads on to what it names. */
exprs expr_nodes(struct arena *arena, struct expr *expr);
/* The operands of an AND, or else the expression alone. NULL gives none. */
exprs expr_conjuncts(struct arena *arena, struct expr *expr);
/* The operands of the AND that it is one of, or else none. */
const exprs *expr_fellow_conjuncts(const struct expr *expr);
/* The fields that it names itself. */
fields expr_fields(struct arena *arena, struct expr *expr);
/* Whether it reads columns, and all from this side of a join. */
bool expr_reads_only(struct arena *arena, struct expr *expr, const struct source *side);

/* The queries that it reads directly: branches, CTEs, subqueries in FROM and in expressions. */
queries query_inputs(struct arena *arena, const struct query *query);
/* Whether each row is one row of its FROM clause: no grouping, DISTINCT or set operation. */
bool query_keeps_rows(const struct query *query);
/* SELECT DISTINCT, or a GROUP BY that says the same: it shows its keys and aggregates nothing. */
bool query_lists_distinct(const struct query *query);
/* Whether it calls a function that gives rows, such as UNNEST. */
bool query_expands_rows(const struct query *query);
/* Whether it has a WHERE, HAVING, QUALIFY or LIMIT. */
bool query_filters(const struct query *query);
/* The query that writes the model's columns: the root, or what `select * from final` reads. */
struct query *sql_last_step(const struct sql *sql);

bool expr_is_literal(const struct expr *expr, const char *value);
/* Whether both are one CTE, or one relation. */
bool sources_read_the_same(const struct source *one, const struct source *other);
/* Whether `part` is `whole`, or one of the sides, at any depth, of the join that `whole` is. */
bool source_within(const struct source *part, const struct source *whole);
/* The same, and its columns come out, unlike those of a SEMI JOIN's right side. */
bool source_is_visible(const struct source *table, const struct source *whole);
/* The innermost outer join that pads this source's columns with NULLs; or NULL. */
struct source *source_padded_by(const struct source *source);
/* The table that a FROM clause starts from: the leftmost, or the kept side of a RIGHT JOIN. */
struct source *source_leading(struct source *source);
/* The relations that rows start from, through CTEs and subqueries; one for each UNION branch.
 * With `stop_at_ephemeral`, an ephemeral model's CTE counts as a relation. */
sources query_driving_sources(struct arena *arena, struct query *query, bool stop_at_ephemeral);
/* Whether a CTE or subquery on the way down to its driving table filters it. */
bool source_is_filtered(const struct source *source);
/* The relation or CTE name for a message. */
const char *source_label(const struct source *source);
