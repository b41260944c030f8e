/* The catalog between processes: one string of length-prefixed fields. A JSON value for each of a
 * large project's columns would cost more than the query that finds them. */
#pragma once

#include "lib/warehouse/db.h"

/* Each row is (database, schema, name, is_view, column, type), in a run for each relation.
 * A relation with no columns has one row, whose column is NULL. */
const char *catalog_pack(struct arena *arena, const struct rows *rows);
/* When its rows last changed, in seconds since 1970; 0 where the warehouse does not say. */
int64_t catalog_changed_at(const struct catalog *catalog, const struct relation *relation);
/* A map key for a relation, the same in any case. */
const char *catalog_key(struct arena *arena, const char *database, const char *schema,
                        const char *name);
