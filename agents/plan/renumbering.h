/* Measures whether a made-up key would stay with its row. Private to this folder. */
#pragma once

#include "agents/plan/steps.h"

struct made_column {
    const char *name;
    bool counts_within_groups;
};
typedef VEC(struct made_column) made_columns;

enum renumbering {
    KEYS_STAY, /* or the column is no key */
    KEYS_MOVE,
    KEYS_ARE_DRAWN, /* by chance */
    KEYS_UNORDERED, /* numbered in no order, or in one with ties */
    KEYS_UNKNOWN,
};

/* `column` is one of `made`, which are all that the step makes up. Its SQL must be readable. */
enum renumbering renumbering_of(struct planner *planner, struct step *step,
                                const made_columns *made, struct made_column column);
