/* Which finding a reader should see first. */
#pragma once

#include "lib/base/json.h"

/* Each is decided before the next, and more is worse. */
enum {
    RANK_STATUS,
    RANK_IS_CAUSE,
    RANK_IS_BUILD,
    RANK_IN_SCOPE,
    RANK_ROWS,
    RANK_SHARE,
    RANK_COUNT
};
struct rank {
    double by[RANK_COUNT];
};

/* `model` is its entry in "models", or NULL. */
struct rank rank_of_finding(const cJSON *model, const cJSON *entry, const cJSON *finding);
/* That of its worst finding. What passes has only its status. */
struct rank rank_of_entry(const cJSON *model, const cJSON *entry);

struct ranked {
    const void *item;
    struct rank rank;
    size_t order;
};
typedef VEC(struct ranked) ranking;

void ranking_add(struct arena *arena, ranking *list, const void *item, struct rank rank);
/* Worst first; equals keep their order. */
void ranking_sort(ranking *list);
