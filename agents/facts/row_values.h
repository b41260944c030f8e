/* An expression's value on a row: whether it may be NULL, and when it is worked out at all. */
#pragma once

#include "agents/facts/columns.h"
#include "agents/facts/operands.h"

/* As expr_family, and for literals, totals and arithmetic too. Any number may be given as a
 * decimal. */
enum type_family operand_family(struct expr *expr);
/* It reads no column and no subquery. */
bool operand_is_fixed(struct arena *arena, struct expr *expr);
/* It has a value for each row of its query's FROM clause, and so can be measured there. */
bool operand_is_of_row(struct arena *arena, struct expr *expr);
/* Whether a window, or an outer join's padding, lies anywhere in its making. */
bool operand_is_from_window(struct arena *arena, struct expr *expr);
bool operand_is_padded(struct arena *arena, struct expr *expr);
/* Whether both are made from the same columns of the same tables. */
bool operands_share_origin(struct arena *arena, struct expr *one, struct expr *other);
/* NO when the SQL makes no NULL, and no column that it reads holds one. YES proves nothing. */
enum answer operand_may_be_null(struct subject *subject, struct expr *expr);
enum answer field_may_be_null(struct subject *subject, struct field *field);

/* As expr_sql, also for the comparison that `CASE x WHEN 1` implies. */
const char *condition_sql(const struct speller *speller, const struct expr *condition);
/* No WHEN of a CASE holds, of those before the argument `end`. */
const char *case_passes(const struct speller *speller, const struct expr *choice, size_t end);
/* `condition`, on the rows for which the CASEs, COALESCEs and FILTERs around `expr` come to it. */
const char *where_reached(const struct speller *speller, const struct expr *expr,
                          const char *condition);
/* The nearest aggregate or window that it is an argument of; or NULL. */
const struct expr *operand_aggregate(const struct expr *expr);

/* A comparison by size, whichever way round it is written. False for anything else. */
struct ordering {
    struct expr *low, *high;
    bool is_strict;
};
bool ordering_of(struct ordering *out, const struct expr *condition);
/* Writes another operator, given in lower case, between the operands of a binary one. */
void operator_respell(struct arena *arena, patches *list, const struct expr *expr,
                      const char *text);
