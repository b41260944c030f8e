/* A part of structure.3: a join leaves rows without a match, for a reason that can be named. */
#pragma once

#include "agents/findings/kind.h"

/* Whether misses among so many rows are evidence, with no other sign of a fault. A few fixture rows
 * often miss, and a model that nobody has touched needs more. */
bool misses_tell(const struct subject *subject, int64_t rows);
/* Whether it has reported one. */
enum answer check_join_misses(struct subject *subject, struct source *join);
