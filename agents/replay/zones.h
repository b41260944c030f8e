/* Where a query reads an instant, a timestamp with a time zone, on the session's clock. */
#pragma once

#include "agents/facts/subject.h"

/* The instants that the model's own SQL turns into a day, an hour or a text, or compares with a
 * time that has no zone. The clock's own time is not among them. */
exprs instants_read_locally(struct subject *subject);
/* Has each be read in this zone. */
patches patches_in_zone(const struct speller *speller, const exprs *instants, const char *zone);
