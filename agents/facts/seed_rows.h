/* A seed's file as a query, to hold its table to. */
#pragma once

#include "agents/facts/subject.h"

/* With the names and types of the seed's table. `*sql` is NULL when the file has other columns. */
int seed_file_query(const char **sql, struct error *err, struct subject *seed);
