/* What the rows are that one key has in a table, by which the candidates choose among keeping one
 * and adding them up. `cause` is a REPEAT_SOURCE. */
#pragma once

#include "agents/facts/repeat_cause.h"

/* Whether they are identical in every column. */
enum answer table_repeats_are_copies(struct subject *subject, const struct repeat_cause *cause);
/* An order with no ties that puts the latest first; or NULL. With `as_versions`, only by a column
 * that tells when a row was changed or loaded. */
const char *table_latest_order(struct subject *subject, const struct repeat_cause *cause,
                               bool as_versions);
/* A number that it makes sense to add up. */
bool field_is_amount(struct subject *subject, struct field *field);
/* The key's columns as a list. */
const char *cause_key_sql(struct subject *subject, const struct repeat_cause *cause);
