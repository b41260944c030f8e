/* One query block as rules of the form "rows that agree in these values agree in that one". A set
 * of columns is a key if the rules lead from it to the row itself. Private to keys*.c. */
#pragma once

#include "agents/facts/keys.h"

/* A column, an expression, or the identity of a row. */
struct value {
    VEC(struct rule *) rules; /* those that need it */
    unsigned visit;
};
typedef VEC(struct value *) values;

struct rule {
    struct value *gives;
    enum certainty certainty;
    const struct source *from; /* it holds once this is joined; NULL for always… */
    bool is_late;              /* …or only once the FROM clause is done */
    size_t needs, met;
    unsigned visit;
};

struct block {
    struct key_finder *finder;
    struct query *query;
    struct map values;
    struct value constant;
    struct value qualified;       /* known among the rows that QUALIFY keeps */
    struct value window_row, row; /* a row before DISTINCT and LIMIT, and one of the result */
    unsigned visits;
    key_list keys;
};

void block_add_rules(struct block *block);

struct value *value_of_field(struct block *block, struct field *field);
struct value *value_of_expr(struct block *block, struct expr *expr);
struct value *value_of_output(struct block *block, struct output *output);
/* The row of each table that shows in this table or join. */
values rows_of_tables(struct block *block, const struct source *source);
/* To be taken as known in order to look only at the rows that this join matched. */
values marks_of_match(struct block *block, const struct source *join);
