/* Names and text, made safe to put in a dialect's SQL. A name is as the warehouse stores it, so
 * Snowflake's bare `order_id` is ORDER_ID. */
#pragma once

#include "lib/base/arena.h"
#include "lib/sql/syntax.h"

/* a"b becomes "a""b", or `a"b`. */
const char *sql_quote_name(struct arena *arena, const struct sql_syntax *syntax, const char *name);
/* The same, but bare and in lower case where that means the same. For SQL that people keep. */
const char *sql_plain_name(struct arena *arena, const struct sql_syntax *syntax, const char *name);
/* "database"."schema"."name", leaving out the parts that are NULL or empty. */
const char *sql_quote_relation(struct arena *arena, const struct sql_syntax *syntax,
                               const char *database, const char *schema, const char *name);
/* it's becomes 'it''s', or 'it\'s'. */
const char *sql_quote_text(struct arena *arena, const struct sql_syntax *syntax, const char *text);
/* What the warehouse stores for this name when it is written bare. */
const char *sql_folded_name(struct arena *arena, const struct sql_syntax *syntax, const char *name);
