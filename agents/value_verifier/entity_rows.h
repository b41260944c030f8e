/* Whether each row of a table that is named for Xs is one X, although its key repeats. */
#pragma once

#include "agents/runtime/subject.h"

/* Sets `rows` to what else they may be, such as "rows that are copies", or to NULL. */
int entity_rows_doubt(const char **rows, struct error *err, struct subject *subject,
                      const struct field *key, const char *entity);
