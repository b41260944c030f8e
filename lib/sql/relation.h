/* A table or a view, as a warehouse or a manifest describes it. */
#pragma once

#include "lib/base/vec.h"

struct column {
    const char *name;
    const char *type; /* as the warehouse spells it; may be NULL where only the name is known */
};
typedef VEC(struct column) columns;

struct relation {
    const char *database, *schema, *name;
    const char *sql; /* qualified and quoted */
    bool is_view;
    columns columns;
};
