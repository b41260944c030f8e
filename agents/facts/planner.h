/* Turns the questions of both workers into few statements. It runs in the supervisor, and reads
 * none of their SQL.
 *
 * Measures at one point share a scan, the scans of a few models share a statement, and each measure
 * is taken once. When a merged statement fails, its questions are asked again apart, so that only
 * the one at fault goes without an answer. */
#pragma once

#include "lib/warehouse/db.h"

/* Questions that name one "account" take part in at most so many statements, retries included. The
 * rest get an error with "is_spent". */
enum { STATEMENTS_PER_ACCOUNT = 30 };

struct planner;
/* A request for the gateway, and the questions that wait for it. */
struct statement {
    struct planner *planner;
    cJSON *request;
    VEC(struct inquiry *) inquiries;
    VEC(struct cell *) cells; /* one for each value of its row */
};

/* `send` must have planner_receive called once for the statement, now or later. */
struct planner *planner_new(struct arena *arena, const struct dialect *dialect,
                            void (*send)(void *context, struct statement *statement),
                            void *context);
/* `questions` is [{"model", "account", "question"}]. Gives the list that their answers go into, in
 * order. It lasts, and `questions` must, until the next planner_clear. */
cJSON *planner_add(struct planner *planner, const cJSON *questions);
/* Sends all that was added. */
void planner_start(struct planner *planner);
void planner_receive(struct statement *statement, const cJSON *reply);
bool planner_is_idle(const struct planner *planner);
/* Frees the last round's questions and answers. The measures that were taken are remembered. */
void planner_clear(struct planner *planner);
