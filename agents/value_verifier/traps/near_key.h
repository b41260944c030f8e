/* The parts of trap.near-key. */
#pragma once

#include "agents/findings/kind.h"

/* missed_dedupe.c. Rows that a query's dedupe leaves in, though they are one thing. */
void check_dedupe(struct subject *subject, struct query *query);
/* loose_grouping.c. Rows that a query should have merged. */
void check_grouping(struct subject *subject, struct query *query);
