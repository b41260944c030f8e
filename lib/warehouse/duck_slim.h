/* DuckDB plans every column of every CTE before it drops those that nothing reads, and on small
 * tables that is nine tenths of a probe's cost. Our tree drops them far sooner. */
#pragma once

#include "lib/base/map.h"
#include "lib/sql/flatten.h"
#include "lib/warehouse/db.h"

/* The relations in the rows of a catalog (see catalog.h), by catalog_key. */
const struct map *duck_relations_of(struct arena *arena, const struct rows *catalog);
/* A statement with the same result; or `sql` itself. `keeper` is for small tables, and may be NULL.
 */
const char *duck_slim(struct arena *arena, const struct map *relations, const char *sql,
                      const struct sql_keeper *keeper);
