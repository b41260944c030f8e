/* What is measured of a whole table, in the cheapest exact way. */
#pragma once

#include "agents/facts/glance.h"

/* From here on, a table is worth another round trip to spare a scan. */
enum { LARGE_TABLE_ROWS = 100 * 1000 };

struct table {
    const char *from; /* what follows FROM */
    const columns *columns;
    bool is_glanced; /* its first rows are read anyway, as those of each model that is checked */
};

/* `from` is NULL, so that nothing is known of it, where the model is not built. */
struct table table_of_model(struct subject *subject);
struct table table_of_relation(struct subject *subject, const struct relation *relation);

/* -1 when unknown. */
int64_t table_rows(struct subject *subject, struct table table);
/* One for each of `wanted`; NULL when unknown. Each look is wider than the last, and takes only the
 * columns that are still in doubt. */
const enum variety *table_varieties(struct subject *subject, struct table table,
                                    const columns *wanted);

/* Values that should tell rows apart. */
struct table_key {
    strings names;     /* columns or, where the table has no such column, SQL */
    const char *where; /* it holds only for these rows; may be NULL */
    bool nulls_repeat; /* two NULLs are a repeat too */
};

bool table_has_key(struct table table, const struct dbt_key *key);
struct table_key table_key_declared(const struct dbt_key *key);
enum answer table_repeats_key(struct subject *subject, struct table table, struct table_key key);
/* Its repeated values, under the columns' own names, with their `copies`. */
struct point table_key_repeats(struct subject *subject, struct table table, struct table_key key);
/* Whether it has rows that agree in all of these values. */
enum answer table_has_copies(struct subject *subject, const char *from, const strings *values);

/* A date or a timestamp. `type` may be NULL. */
bool type_is_moment(const char *type);
/* A column as every warehouse can order and compare it. */
const char *column_in_order(const struct speller *speller, struct column column);
