/* What a column's or a table's name says, read as words between underscores, in any case. */
#pragma once

#include "agents/facts/vocabulary.h"
#include "lib/sql/tree.h"

/* NAME_SAYS(subject, name, people): whether it has a word of that list of the vocabulary. */
#define NAME_SAYS(subject, name, list)                                                             \
    name_has_any((subject)->arena, name, &(subject)->workspace->words->list)
#define NAME_ENDS_IN(subject, name, list)                                                          \
    name_ends_in_any((subject)->arena, name, &(subject)->workspace->words->list)

/* False for an expression without an alias, which the database names. */
bool output_has_name(const struct output *output);

/* In lower case, with each word made singular: `fct_Invoices` gives `fct_invoice`. */
const char *name_singular(struct arena *arena, const char *name);
/* Whether the last words of `name` are `ending`, singular or plural. */
bool name_ends_in(struct arena *arena, const char *name, const char *ending);
bool name_ends_in_any(struct arena *arena, const char *name, const strings *endings);
/* Whether `name` has the phrase, or one of them, as whole words, singular or plural. */
bool name_has(struct arena *arena, const char *name, const char *phrase);
bool name_has_any(struct arena *arena, const char *name, const strings *phrases);
/* Whether a description, which may be NULL, has one of the words. */
bool prose_has_any(const char *prose, const strings *words);
/* Whether its last word marks an identifier: `order_id`, `customer_key`. */
bool name_is_id(const struct vocabulary *words, const char *name);
/* `items` for `order_items`. */
const char *name_last_word(const char *name);
/* `order` for `order_id`; NULL for `id`, and for a name that is no identifier's. */
const char *name_identified(struct arena *arena, const struct vocabulary *words, const char *name);
