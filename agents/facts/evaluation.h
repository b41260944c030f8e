/* Other values, worked out on the very rows or groups on which an expression is. */
#pragma once

#include "agents/facts/look.h"
#include "agents/facts/row_values.h"

struct evaluation {
    struct look look;
    const char *values[3];    /* what a measure at that look calls them */
    const struct expr *guard; /* the expression, where CASEs around it keep it from some rows */
};

/* It is written out in a select list, a WHERE or an ON, of a query that can be measured. */
bool expr_can_be_evaluated(struct arena *arena, struct expr *expr);
/* EVALUATE(subject, expr, sql, …), of up to three values. */
#define EVALUATE(subject, expr, ...)                                                               \
    evaluate(subject, expr, (const char *const[]){__VA_ARGS__},                                    \
             COUNT_OF(((const char *const[]){__VA_ARGS__})))
struct evaluation evaluate(struct subject *subject, struct expr *expr, const char *const *values,
                           size_t count);
/* A measure: the rows that come to the expression, and meet this condition. */
const char *evaluation_rows(struct subject *subject, struct evaluation at, const char *condition);
/* Those rows, under `name`, and all rows. */
struct reading evaluation_count(struct subject *subject, struct evaluation at, const char *name,
                                const char *condition);
/* The rows in which `other` is not what the expression gives, and all rows. */
struct reading rows_unlike(struct subject *subject, struct expr *expr, const char *other);
/* The same for the expression itself, with `changes`. */
struct reading rows_changed_at(struct subject *subject, struct expr *expr, const patches *changes);
