/* The parts of trap.null-dropped that have files of their own. */
#pragma once

#include "agents/findings/kind.h"

void check_null_keys(struct subject *subject, struct source *join);
void check_null_totals(struct subject *subject, struct query *query);
void check_null_band(struct subject *subject, struct expr *choice);
