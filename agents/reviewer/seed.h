/* A seed's file on either side. */
#pragma once

#include "agents/reviewer/review.h"
#include "lib/base/csv.h"

/* Its rows, the header first; at most `limit` of them, or all for 0. Fails if there is no header.
 */
int seed_read(csv_rows *rows, struct error *err, struct arena *arena, const struct review *review,
              const struct pair *pair, enum side side, size_t limit);
/* "" for a cell that is empty or absent. */
const char *seed_cell(const struct csv_row *row, size_t column);
