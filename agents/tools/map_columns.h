/* Where each upstream column goes in a model. */
#pragma once

#include "agents/facts/subject.h"

enum mapping { MAPPED, UNMAPPED_INCLUDE, UNMAPPED_EXCLUDE };

struct mapped_column {
    const struct dbt_node *upstream;
    struct column column;
    enum mapping mapping;
    strings outputs;    /* the model's columns that are made from it */
    const char *reason; /* why it is excluded */
};
typedef VEC(struct mapped_column) mapped_columns;

/* By lineage or, for a Python model, by name. An upstream that has no table is left out. */
int map_columns(mapped_columns *mapped, struct error *err, struct subject *subject,
                const dbt_nodes *upstreams);
