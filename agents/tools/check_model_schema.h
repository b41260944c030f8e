/* A model's columns beside those that its YML declares. */
#pragma once

#include "agents/facts/subject.h"

struct column_match {
    struct dbt_column declared;
    const struct column *actual; /* NULL when the model lacks it */
    bool type_differs;
};
typedef VEC(struct column_match) column_matches;

/* One for each column of the YML. */
int schema_compare(column_matches *matches, struct error *err, struct subject *subject);
