/* How a stored incremental table differs from its whole query, beyond being a run behind. */
#pragma once

#include "agents/replay/replay.h"

struct drift {
    struct replay replay;
    /* What differs now, and still would after the next run. Empty while it is not known. Where the
     * table holds history that its inputs have lost, only the rows that it lacks count. */
    struct difference lasting;
    bool has_step; /* else the next run is not known, and all that differs now counts */
    double seconds_behind;
};
struct drift drift_of(const struct increment *increment);
/* What counts of a difference in the stored table, by the rule above. */
struct difference drift_without_history(const struct increment *increment,
                                        struct difference difference);
