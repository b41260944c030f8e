/* The second judgement of untrusted SQL on PostgreSQL. The first is on our own tree, and two
 * parsers can read one text differently; this one is on the server's own analysis, where every
 * relation and function, however it was spelled, has become an OID. */
#pragma once

#include "lib/warehouse/driver.h"

/* A query for what the analysis uses. */
const char *postgres_guard_sql(struct arena *arena, const char *analysis);
/* Judges that query's rows. */
int postgres_guard_check(struct error *err, struct arena *arena, const struct rows *used,
                         const struct permit *permit);
