/* Names and text, made safe to put in SQL. */
#pragma once

#include "lib/base/arena.h"

/* a"b becomes "a""b" */
const char *sql_quote_name(struct arena *arena, const char *name);
/* The same, but left bare where every warehouse reads it alike. For SQL that people keep. */
const char *sql_plain_name(struct arena *arena, const char *name);
/* "database"."schema"."name", leaving out the parts that are NULL or empty. */
const char *sql_quote_relation(struct arena *arena, const char *database, const char *schema,
                               const char *name);
/* it's becomes 'it''s' */
const char *sql_quote_text(struct arena *arena, const char *text);
