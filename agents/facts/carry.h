/* Brings one more value up beside a column, from the query that computes it, through CTEs and the
 * models between. */
#pragma once

#include "agents/facts/subject.h"

struct carried {
    const struct expr *definition; /* from expr_computation */
    const char *item;              /* a value in the definition's query */
    bool is_group_key;             /* that query is to be grouped by it too */
};

/* Adds patches to the field's statement, and gives a reference that holds beside the field. NULL
 * where rows are grouped on the way, or the column is looked up for another table's rows. */
const char *carry_beside(struct subject *subject, patches *list, struct field *field,
                         struct carried carried);
/* Adds a key to a grouped query, which may have had none. */
bool edit_group_also_by(const struct speller *speller, patches *list, const struct query *query,
                        const char *key);
