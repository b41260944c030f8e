#include "orchestrator/report/rank.h"

#include <stdlib.h>

#include "agents/findings/finding.h"

static int compare_ranks(const struct rank *left, const struct rank *right)
{
    for (size_t i = 0; i < RANK_COUNT; i++)
        if (left->by[i] != right->by[i])
            return left->by[i] > right->by[i] ? -1 : 1;
    return 0;
}

/* A broken build explains the rest, and a model in scope is the user's own work. A FAIL that counts
 * no rows, such as a missing column, is about them all. */
struct rank rank_of_finding(const cJSON *model, const cJSON *entry, const cJSON *finding)
{
    enum status status = status_of(finding);
    if (status < STATUS_WARN)
        return (struct rank){{[RANK_STATUS] = status}};
    const cJSON *stake = json_get(finding, "at_stake");
    int64_t unweighed = status == STATUS_FAIL ? json_int(model, "rows", 0) : 0;
    double rows = (double)json_int(stake, "rows", unweighed),
           of = (double)json_int(stake, "of", unweighed);
    return (struct rank){
        {[RANK_STATUS] = status,
         [RANK_IS_CAUSE] = !json_get(finding, "blamed_on"),
         [RANK_IS_BUILD] = status > STATUS_WARN && json_is(entry, "check", "build"),
         [RANK_IN_SCOPE] = json_true(model, "in_scope"),
         [RANK_ROWS] = rows,
         [RANK_SHARE] = of > 0 ? rows / of : 0}};
}

struct rank rank_of_entry(const cJSON *model, const cJSON *entry)
{
    struct rank worst = {{[RANK_STATUS] = status_of(entry)}};
    json_each (finding, json_get(entry, "findings")) {
        struct rank rank = rank_of_finding(model, entry, finding);
        if (status_of(finding) == status_of(entry) && compare_ranks(&rank, &worst) < 0)
            worst = rank;
    }
    return worst;
}

void ranking_add(struct arena *arena, ranking *list, const void *item, struct rank rank)
{
    size_t order = list->count;
    vec_push(arena, list, (struct ranked){item, rank, order});
}

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    int order = compare_ranks(&a->rank, &b->rank);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

void ranking_sort(ranking *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_ranked);
}
