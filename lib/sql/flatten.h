/* The same statement with all its CTEs in one WITH. */
#pragma once

#include "lib/sql/tree.h"

/* A CTE that only names a table gives way to the table. With `shares`, CTEs that are written alike
 * and read alike become one, and so do the readings of one view. NULL for a statement that has no
 * CTE, or one that cannot be moved. */
const char *sql_flattened(struct arena *arena, const struct sql *sql, bool shares);
