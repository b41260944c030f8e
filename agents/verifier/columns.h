/* The parts of structure.2. */
#pragma once

#include "agents/findings/finding.h"
#include "agents/tools/check_model_schema.h"

/* add_column.c and restore_column.c. Each offers a repair only if it is measured to leave the other
 * columns as they are. */
void offer_upstream_column(struct subject *subject, cJSON *finding, const char *name,
                           const char *type);
void offer_restored_column(struct subject *subject, cJSON *finding, struct output *base_output);

/* conditional_column.c. The model, this one or one that it reads, that selects the column in a
 * branch of an `if` that is not taken; or NULL. */
const struct dbt_node *model_switching_off(struct subject *subject, const char *name);

/* column_type.c */
void report_wrong_type(struct subject *subject, const struct column_match *match);
/* children.c. A model below whose present columns or rows a new column would change; or NULL. */
const char *child_changed_by_column(struct subject *subject, const char *name);
/* A child whose result rests on which of the column's values is the larger; or NULL. */
const char *child_ordering_by(struct subject *subject, const char *name);
