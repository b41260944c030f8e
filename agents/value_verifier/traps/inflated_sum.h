#pragma once

#include "agents/facts/subject.h"

/* Whether trap.inflated-sum lays a finding to the join of this side. */
enum answer side_inflates_a_sum(struct subject *subject, const struct source *side);
/* repeated_count.c */
void check_repeated_counts(struct subject *subject, struct query *query);
