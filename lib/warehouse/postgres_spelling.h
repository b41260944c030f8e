/* DuckDB's parser reads PostgreSQL's SQL too, once a few things are respelled. */
#pragma once

#include "lib/base/arena.h"

/* For the tree only, never to run. Every byte keeps its offset, so the tree's locations hold for
 * the original. */
const char *postgres_for_parser(struct arena *arena, const char *sql);
