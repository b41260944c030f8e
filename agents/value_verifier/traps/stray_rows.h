/* The parts of trap.stray-rows. */
#pragma once

#include "agents/findings/kind.h"

/* Whether a column of a relation decides a row or gives a value, wherever that relation is read. */
bool field_is_read(struct subject *subject, const struct field *field);
/* named_rows.c. `table` is the relation that its query starts from. */
void check_named_rows(struct subject *subject, struct source *table);
