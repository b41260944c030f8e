/* Which part of an edit moved the figures. Each part is taken out of the edit in turn, with
 * whatever cannot stand without it, and the rest is measured. */
#pragma once

#include "agents/diff/diff.h"

enum { PARTS_MEASURED = 8 };

struct edit {
    const struct sql *versions[2];
    struct reading figures[2]; /* of those, over the same inputs */
    const char *file, *source; /* of the new one; without a source, no line is named */
    void *context;
    /* Each takes a mix of the two versions. The first binds it as they are bound, or gives NULL. */
    struct sql *(*read)(void *context, struct arena *arena, const char *text);
    struct point (*rows_of)(void *context, const char *text);
};

/* Puts "parts" and "parts_unmeasured", if the figures differ. */
void parts_put(cJSON *entry, const struct diff *diff, const struct edit *edit);
