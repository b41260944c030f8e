/* Admits only SQL that reads, for the engines that are reached through dbt's adapters. Some have no
 * read-only mode, so this may be the only barrier. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"
#include "lib/sql/syntax.h"

struct sql;

/* The tree of one SELECT, which calls nothing that acts or reaches outside the warehouse. A failure
 * is never `is_refusal`: the warehouse might well accept the SQL, so nothing is learnt of it. */
const struct sql *read_only_query(struct error *err, struct arena *arena,
                                  const struct sql_syntax *syntax, const char *text);
/* Any number of those, and of statements that read the catalog or touch only the session. The
 * message is what was refused, such as "INSERT". It quotes no string, which might be a secret. */
int read_only_script(struct error *err, struct arena *arena, const struct sql_syntax *syntax,
                     const char *text);
