/* --data: runs both versions of the changed models, and of those that they reach, and counts what
 * differs. Nothing is built: a version's changed and missing ancestors are written into its query.
 */
#pragma once

#include "agents/facts/workspace.h"
#include "agents/reviewer/review.h"
#include "lib/base/buf.h"

/* Appends an entry for each model. One that cannot be run has an "error". */
int data_compare(cJSON *list, struct error *err, struct review *review,
                 const struct workspace *workspace);
/* Lowers the verdicts on a model whose entry shows no difference, and holds it to the task. */
void data_settle_severity(struct review *review, const struct workspace *workspace,
                          struct pair *pair, const cJSON *entry);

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

/* The model's query, bound to no relation. */
struct sql *versions_read(struct error *err, struct versions *versions, const struct pair *pair,
                          enum side side);
/* A statement that runs `sql` in the place of the model, over this side's ancestors. */
const char *versions_statement(struct error *err, struct versions *versions, struct pair *pair,
                               enum side side, const struct sql *sql);
/* Reads SQL with the columns that the working tree's models have; NULL if it cannot. */
struct sql *versions_bind(struct versions *versions, struct arena *arena, const char *text);
/* Whether the clock or chance decides a column, in the model or in what is computed along with it.
 */
bool versions_column_is_volatile(struct versions *versions, struct pair *pair, enum side side,
                                 const char *column);
