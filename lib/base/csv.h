/* Delimited text, as RFC 4180 has it. A BOM, CRLF or CR line ends and blank lines make no
 * difference. Cells are not trimmed, and rows may differ in length. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/vec.h"

struct csv_row {
    strings cells; /* an empty cell without quotes is NULL */
    int line;      /* where it starts, from 1 */
};
typedef VEC(struct csv_row) csv_rows;

/* Reads at most `limit` rows, or all for 0. Fails on a quote that is never closed. */
int csv_parse(csv_rows *rows, struct error *err, struct arena *arena, const char *text,
              char separator, size_t limit);
