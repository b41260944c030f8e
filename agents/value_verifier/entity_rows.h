/* Whether each row of a table that is named for Xs is one X, although its key repeats. */
#pragma once

#include "agents/facts/subject.h"

/* With YES, `rows` says what else they may be, such as "rows that are copies". */
enum answer entity_rows_are_others(const char **rows, struct subject *subject,
                                   const struct field *key, const char *entity);
