/* Rows of ours as a query. */
#pragma once

#include "lib/warehouse/spell.h"

/* Gives these rows, with each text cast to its column's type. There is at least one column. */
const char *sql_of_rows(const struct speller *speller, const struct rows *rows);
