/* --data: runs both versions of the changed models, and of those that they reach, and counts what
 * differs. Nothing is built: a version's changed and missing ancestors are written into its query.
 */
#pragma once

#include "agents/reviewer/review.h"
#include "lib/base/buf.h"

/* Appends an entry for each model. One that cannot be run has an "error". */
int data_compare(cJSON *list, struct error *err, struct review *review);

/* Builds the CTEs that compute models as one revision has them. */
struct versions {
    struct review *review;
    struct arena *arena;
    const struct catalog *catalog;
    const struct map *disturbed; /* ids of the nodes whose tables hold one version at most */
    struct buf ctes;             /* "a as (…), b as (…)" */
    struct map defined;          /* by the CTE's name */
    struct map parsed;           /* the same */
};

/* The name of the CTE that gives this side's rows. `depth` counts the models that wait for it. */
const char *versions_add(struct error *err, struct versions *versions, struct pair *pair,
                         enum side side, int depth);
/* Whether the clock or chance decides a column, in the model or in what is computed along with it.
 */
bool versions_column_is_volatile(struct versions *versions, struct pair *pair, enum side side,
                                 const char *column);
