/* The same statement without the columns that nothing reads. */
#pragma once

#include "lib/sql/tree.h"

/* Each CTE and subquery keeps only the select items that the result depends on, and a star is
 * spelled out as those. A query that is not fully understood stays as written. NULL when nothing
 * can be left out. */
const char *sql_narrowed(struct arena *arena, struct sql *sql);
