/* Rows of ours as a query. */
#pragma once

#include "lib/warehouse/db.h"

/* Gives these rows, with each text cast to its column's type. There is at least one column. */
const char *sql_of_rows(struct arena *arena, const struct sql_syntax *syntax,
                        const struct rows *rows);
