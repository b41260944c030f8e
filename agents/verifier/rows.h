/* The parts of structure.3. All but the grain need `subject->sql`. */
#pragma once

#include "agents/finding.h"

int check_grain(struct error *err, struct subject *subject, int64_t rows);
int check_fan_out(struct error *err, struct subject *subject, struct source *join);
int check_lost_rows(struct error *err, struct subject *subject, int64_t rows);
/* unmatched_join.c. Whether a join that matches no row is written rightly, over data that does not
 * overlap. */
int join_looks_right(bool *right, struct error *err, struct subject *subject, struct source *join);
/* Finds out why these columns hold nothing but NULL. */
int check_null_columns(struct error *err, struct subject *subject, const strings *names);
