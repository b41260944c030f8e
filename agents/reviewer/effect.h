/* One step of the blast radius: what damage to a parent's columns does to one of its readers. */
#pragma once

#include "agents/reviewer/reach.h"

struct effect {
    bool is_reached;      /* it reads what changed */
    const char *failure;  /* why it will no longer build, in the review's arena */
    struct damage damage; /* what its own readers meet, in `scratch` */
};

/* Both are nodes of the working tree. */
struct effect effect_on_reader(struct review *review, struct arena *scratch, struct pair *parent,
                               const struct damage *damage, struct pair *child);
