/* The check that every statement passes before the bridge gets it. */
#pragma once

#include "lib/base/error.h"
#include "lib/sql/syntax.h"

struct sql;

/* The statement's tree, if it is one SELECT that cannot write. A failure is never `is_refusal`:
 * the warehouse might well accept the SQL, so whoever asked has learnt nothing about it. */
const struct sql *read_only_check(struct error *err, struct arena *arena,
                                  const struct sql_syntax *syntax, const char *text);
