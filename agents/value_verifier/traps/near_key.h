/* The parts of trap.near-key. */
#pragma once

#include "agents/facts/join_use.h"
#include "agents/facts/table.h"
#include "agents/findings/kind.h"

/* missed_dedupe.c. Rows that a query's dedupe leaves in, though they are one thing. */
void check_dedupe(struct subject *subject, struct query *query);
/* loose_grouping.c. Rows that a query should have merged. */
void check_grouping(struct subject *subject, struct query *query);
/* namesakes.c. Rows that a query should have kept apart. */
void check_namesakes(struct subject *subject, struct query *query);
/* made_key.c. Keys that the model hashes or concatenates. */
void check_made_keys(struct subject *subject);
/* The columns that an expression hashes or strings together; none if it does neither, or is NULL.
 */
fields key_ingredients(struct arena *arena, struct expr *made);
/* listed_twice.c. Things that a UNION or a DISTINCT lists twice, in a model with no declared key.
 */
void check_listed_twice(struct subject *subject);

/* By its type. */
bool may_be_id(struct column column);
/* Whether the columns show that the first is meant to repeat: a line's number, a period of
 * validity, or another id that is the key. */
enum answer has_other_grain(struct subject *subject, struct table table);
/* expected_id.c. An id in any column that repeats in a few rows, where it was meant not to. */
void check_expected_ids(struct subject *subject);
/* stacked_loads.c. `time` is that of the table's load. */
void check_stacked_loads(struct subject *subject, struct source *table, const char *time);
/* union_overlap.c */
void check_union_overlap(struct subject *subject, struct query *query);
/* stale_pick.c */
void check_stale_pick(struct subject *subject, struct pick pick);
/* Of a rank whose first row is kept, a FIRST_VALUE or a LAST_VALUE. */
void check_serial_order(struct subject *subject, struct expr *window);
/* Above 0 where some name says that it keeps the newest, and below 0 for the oldest. */
int pick_claim(struct subject *subject, const struct query *query, const struct expr *rank);
/* null_partition.c */
void check_null_partition(struct subject *subject, struct pick pick);
/* pick_identity.c */
void check_pick_identity(struct subject *subject, struct pick pick);
/* The first column of the rows that it ranks, if that is an id; else NULL. */
struct field *pick_own_id(struct subject *subject, const struct expr *rank);
/* overlapping_periods.c */
void check_periods(struct subject *subject);
/* shared_first.c */
void check_shared_first(struct subject *subject, struct query *query);
/* resent_rows.c */
void check_resent_rows(struct subject *subject, struct query *query);
bool column_is_load_time(struct subject *subject, struct column column);
