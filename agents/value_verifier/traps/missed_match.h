/* The parts of trap.missed-match. */
#pragma once

#include "agents/facts/key_pairs.h"
#include "agents/findings/kind.h"

/* unmatched_rows.c. Rows of either side that find no partner, where nearly all are meant to. */
void check_unmatched_rows(struct subject *subject, struct source *join);
/* Whether structure.3 has something to say of this join, or of a model with no rows. */
bool misses_are_told(struct subject *subject, const struct source *join);
/* backward_range.c */
void check_backward_range(struct subject *subject, struct source *join);
/* wrong_key.c. Whether it has made a finding. */
bool check_wrong_keys(struct subject *subject, struct source *join);
/* union_gap.c */
void check_union_gap(struct subject *subject, struct query *query);
/* range_ends.c. Whether it has made a finding. */
bool check_range_gap(struct subject *subject, struct source *join);

/* expected_misses.c. Whether the SQL accounts for all the `missed` rows of a join's right side. */
enum answer misses_are_expected(struct subject *subject, struct source *join,
                                const key_pairs *pairs, struct reading missed);
