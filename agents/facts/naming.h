/* What a column's or a table's name says, read as words between underscores, in any case. */
#pragma once

#include "lib/sql/tree.h"

/* False for an expression without an alias, which the database names. */
bool output_has_name(const struct output *output);

/* In lower case, with each word made singular: `fct_Invoices` gives `fct_invoice`. */
const char *name_singular(struct arena *arena, const char *name);
/* Whether the last words of `name` are `ending`, singular or plural. */
bool name_ends_in(struct arena *arena, const char *name, const char *ending);
bool name_ends_in_any(struct arena *arena, const char *name, const strings *endings);
/* Whether `name` has one of the phrases as whole words, singular or plural. */
bool name_has_any(struct arena *arena, const char *name, const strings *phrases);
/* The same for phrases with spaces between them. */
bool name_says(struct arena *arena, const char *name, const char *phrases);
/* Whether its last word marks an identifier: `order_id`, `customer_key`. */
bool name_is_id(const char *name);
/* `items` for `order_items`. */
const char *name_last_word(const char *name);
/* Whether it names people or their accounts: `buyers`, `user_id`. */
bool name_is_of_people(struct arena *arena, const char *name);
