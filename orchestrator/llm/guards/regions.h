/* The tags that steer (statements, set and macro blocks, raw blocks, config) cut a model's file
 * into regions. */
#pragma once

#include "lib/sql/tokens.h"

struct region {
    struct span span;
    strings tags;            /* the other tags in it, but for a plain ref() or source() */
    const char *closing_tag; /* NULL for the last */
    bool is_conditional;
};
typedef VEC(struct region) regions;

regions regions_cut(struct arena *arena, const char *source);
