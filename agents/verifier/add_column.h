/* Adds one column to a model, through every CTE on the way to its result. */
#pragma once

#include "agents/facts/subject.h"

struct addition {
    struct subject *subject;
    struct arena *arena;
    patches patches;
    struct map provided; /* by query and name, so that each is decided once */
    struct map reaches;  /* the same, for what a query could give */
    strings old_tables;  /* that a lost column came through */
    struct output *old;  /* that column at the base */
    const char *follows; /* the column to put it after, where a query has that one */
    queries regrouped;   /* those that now group by it too */
    bool is_measure;     /* a new number that is no id, and so may be meant to be added up */
    bool (*is_right)(struct addition *addition); /* a last check of the patches; may be NULL */
};

/* The table of the query to take a column from. Where several have it, that is the one that the
 * base used, or the first if the others are joined on it. Any other choice is a guess: NULL. */
struct source *addition_table(struct addition *addition, struct query *query, const char *name);
/* Makes the table give a column of this name. */
bool addition_provide(struct addition *addition, struct source *table, const char *name);
/* How to write that column in the table's query. */
const char *addition_column(struct arena *arena, struct source *table, const char *name);
/* `jinja` may be NULL. `group_key` is what a grouped query must also group by, or NULL. */
bool addition_add_item(struct addition *addition, struct query *query, const char *item,
                       const char *jinja, const char *group_key);
void addition_mark_provided(struct addition *addition, const struct query *query, const char *name);
/* Carries the column to the result, and offers the repair if that is all that it changes. */
void addition_offer(struct addition *addition, cJSON *finding, const char *verb, const char *name,
                    const char *expression);
