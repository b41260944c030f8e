/* The parts of structure.3. All but the grain need `subject->sql`. */
#pragma once

#include "agents/findings/finding.h"

int check_grain(struct error *err, struct subject *subject, int64_t rows);
int check_fan_out(struct error *err, struct subject *subject, struct source *join);
int check_lost_rows(struct error *err, struct subject *subject, int64_t rows);
/* Counts the rows of the join's left side, and those of them that have a match. */
const char *kept_rows_query(struct arena *arena, struct source *join);
/* edited_join.c. This side of the same join at the base, if the edit changed it or the condition.
 */
struct source *edited_lookup_at_base(struct subject *subject, struct source *side);
int check_lost_matches(struct error *err, struct subject *subject, struct source *join);
/* unmatched_join.c. Whether a join that matches no row is written rightly, over data that does not
 * overlap. A filter on the lookup explains keys of any names. */
int join_looks_right(bool *right, struct error *err, struct subject *subject, struct source *join,
                     bool is_filtered);
/* Finds out why these columns hold nothing but NULL. */
int check_null_columns(struct error *err, struct subject *subject, const strings *names);
