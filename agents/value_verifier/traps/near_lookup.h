/* The parts of trap.near-lookup. */
#pragma once

#include "agents/findings/kind.h"

/* one_sided.c. Comparisons of a value with itself, and joins that do not tie their sides. */
void check_one_sided(struct subject *subject, struct query *query);
/* contradiction.c. A lookup whose row disagrees with the one that it is joined to. */
void check_contradiction(struct subject *subject, struct source *side);
/* contains_join.c */
void check_contains_joins(struct subject *subject, struct query *query);
/* range_ends.c */
void check_shared_ends(struct subject *subject, struct source *join);
