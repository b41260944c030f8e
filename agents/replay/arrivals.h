/* In what order the rows of an incremental model's inputs may arrive, as far as its SQL and its
 * data show. The first input is the one that its step watches. */
#pragma once

#include "agents/replay/increment.h"

/* A larger input is replayed on so many of its rows. */
enum { SLICE_ROWS = 20 * 1000 };

struct arrivals {
    VEC(const struct relation *) relations;
    load_inputs inputs; /* one for each of those */
    unsigned splits;    /* a bit for each that could happen */
    int64_t rows;       /* of the first, up to one more than a slice */
    const char *tie_order;
    /* Where the first has a later time beside the one that is watched, its rows arrive at that. */
    const char *late_column, *event_time;
    double seconds_late; /* at most */
};

/* False until that is known. */
bool arrivals_find(struct arrivals *out, const struct increment *increment);
/* As if each row came at the time that is watched. */
struct arrivals arrivals_in_time(struct arena *arena, struct arrivals arrivals);
/* As if this input were whole from the start. */
struct arrivals arrivals_without(struct arena *arena, struct arrivals arrivals, size_t input);
