/* The blast radius: a breadth-first walk of the child map, narrowed by column lineage. */
#pragma once

#include "agents/reviewer/review.h"

/* What a node's readers meet. */
struct damage {
    bool rows;            /* other rows, so every reader is reached */
    bool layout;          /* columns added or in another order, which only `*` notices */
    bool relation;        /* another name, which ref() follows and nothing else does */
    strings values, lost; /* columns with other values, and columns that are gone */
};

struct reached {
    const struct dbt_node *node, *from;
    const char *failure; /* why it will no longer build; NULL if it will */
};

struct reach {
    VEC(struct reached) nodes; /* nearest first: models, snapshots, exposures and tests */
};

struct reach reach_of_damage(struct review *review, struct pair *origin,
                             const struct damage *damage);
/* For a node that no longer answers to its old name: those that still ask for it, and all below. */
struct reach reach_of_removal(struct review *review, struct pair *gone);
bool damage_is_empty(const struct damage *damage);
/* Whether it belongs in a list of the impacted: a model, a snapshot or an exposure. */
bool node_is_impactable(const struct dbt_node *node);
