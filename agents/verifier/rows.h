/* The parts of structure.3. All but the grain need `subject->sql`. */
#pragma once

#include "agents/findings/kind.h"

void check_grain(struct subject *subject, int64_t rows);
void check_fan_out(struct subject *subject, struct source *join);
void check_lost_rows(struct subject *subject, int64_t rows);

/* edited_join.c. This side of the same join at the base, if the edit changed it or the condition.
 */
struct source *edited_lookup_at_base(struct subject *subject, struct source *side);
void check_lost_matches(struct subject *subject, struct source *join);

/* near_match.c. Whether a join that matches no row would, were it written a little otherwise. With
 * YES, `how` says in what way. */
enum answer join_nearly_matches(const char **how, struct subject *subject, struct source *join);
/* Finds out why these columns hold nothing but NULL. */
void check_null_columns(struct subject *subject, const strings *names);
