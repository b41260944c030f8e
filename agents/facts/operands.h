/* What an expression's operands are, and the rows on which it is worked out. */
#pragma once

#include "agents/facts/subject.h"
#include "lib/sql/lineage.h"

/* As far as the types of the columns behind it tell. */
enum type_family expr_family(struct expr *expr);
enum type_family family_of_field(struct field *field);
/* A date or a timestamp. Accepts NULL. */
bool field_is_moment(struct field *field);
/* Without the casts, COALESCE with a constant, NULLIF, rounding and constant factors around it, and
 * past an alias. */
struct expr *expr_core(struct expr *expr);
/* What computes its core, in this model or one above it; else the core itself. */
struct expr *expr_computation(struct workspace *workspace, struct expr *expr);
/* Of two expressions of one query: whether they are the same field, or are written alike. */
bool exprs_alike(struct arena *arena, const struct expr *one, const struct expr *other);
bool exprs_have_alike(struct arena *arena, const exprs *list, const struct expr *expr);
/* The field of `query` that was passed on as this one; or NULL. */
struct field *field_within(struct field *field, const struct query *query);
/* What computes a column in the model's own SQL, or else the last reference to it; or NULL. */
struct expr *output_written(struct output *output);
/* A COUNT, or a sum of ones and zeros. */
bool expr_is_count(const struct expr *expr);
/* The name of the select item that it lies in; or NULL. */
const char *expr_item_name(const struct expr *expr);
/* Its span, with the brackets that hold nothing else. */
struct span expr_bracketed_span(const struct expr *expr);
/* Those of the model's expressions that can be measured. A model that is out of scope has none. */
exprs exprs_in_scope(struct subject *subject);

/* Each of these points may be refused. ITEMS(speller, {"_name", sql}, …) is a select list. */
#define ITEMS(speller, ...)                                                                        \
    spell_items(speller, (struct measure[]){__VA_ARGS__},                                          \
                COUNT_OF(((struct measure[]){__VA_ARGS__})))
const char *spell_items(const struct speller *speller, const struct measure *items, size_t count);
/* `items` over the rows on which the expression is worked out. */
struct point point_evaluating(const struct speller *speller, const struct expr *expr,
                              const char *items);
/* One value for a list of keys, which may be empty. */
const char *spell_tuple(const struct speller *speller, const strings *keys);
/* The same for a query's GROUP BY; NULL if that is not known. */
const char *spell_group(const struct speller *speller, struct query *query);
/* The rows in which the condition `wider` holds and `narrower` does not, where both stand in the
 * place of `condition`: "rows", and all those that the wider one takes. */
struct reading rows_between(struct subject *subject, struct expr *condition, const patches *wider,
                            const patches *narrower, const char *name);
