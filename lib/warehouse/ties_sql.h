/* The catalog queries behind ties.h. */
#pragma once

#include "lib/base/arena.h"

/* Each row has the members of struct tie, in order. */
const char *duck_ties_query(struct arena *arena, const char *names);
const char *postgres_ties_query(struct arena *arena, const char *names);
