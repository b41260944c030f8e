/* What is known and what is measured of a join's keys, for the checks that share it. */
#pragma once

#include "agents/runtime/subject.h"

/* Columns of one table that should tell its rows apart. */
struct table_key {
    fields fields;
    bool proven; /* by GROUP BY or DISTINCT; else it is only declared */
};
typedef VEC(struct table_key) table_keys;

/* From YML for a relation, and through the CTEs and subqueries above it. Best first. */
table_keys table_keys_of(struct subject *subject, struct source *table);
/* The column in which a CTE or subquery gives one of its GROUP BY or ORDER BY keys; or NULL. */
struct field *table_field_giving(struct arena *arena, const struct source *table,
                                 const struct expr *key);

/* Whether a join can be probed, and can give a row more than once. */
bool join_is_measurable(struct arena *arena, const struct source *join);
/* Whether two rows of this side of its join have the same keys. True for a join with no equality.
 * Where that is false, the join repeats no row of its other side. */
int side_repeats_keys(bool *repeats, struct error *err, struct subject *subject,
                      struct source *side);
/* Gives the keys that several rows of the side have, with their counts; NULL with no equality. */
const char *side_repeats_query(struct arena *arena, struct source *side);
/* Whether a join on the way may repeat the rows of the trail's last table. */
int trail_may_repeat(bool *may, struct error *err, struct subject *subject, const sources *trail);
