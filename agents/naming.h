/* What a column's or a table's name says, read as words between underscores, in any case. */
#pragma once

#include "lib/base/vec.h"

/* In lower case, with each word made singular: `fct_Invoices` gives `fct_invoice`. */
const char *name_singular(struct arena *arena, const char *name);
/* Whether the last words of `name` are `ending`, singular or plural. */
bool name_ends_in(struct arena *arena, const char *name, const char *ending);
/* Whether `name` has one of the phrases as whole words, singular or plural. */
bool name_has_any(struct arena *arena, const char *name, const strings *phrases);
