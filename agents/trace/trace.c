#include "agents/trace/trace.h"

#include "agents/trace/follow.h"

#define MOST_STEPS 2000

/* The first error, if every step has one; with `followed`, among the followed steps only. */
static const char *common_failure(const cJSON *list, bool followed)
{
    const char *failure = NULL;
    json_each (step, list) {
        if (followed && !json_get(step, "where"))
            continue;
        if (!json_get(step, "error"))
            return NULL;
        failure = failure ? failure : json_text(step, "error");
    }
    return failure;
}

static int check_measured(struct error *err, const cJSON *list)
{
    /* A condition of the wrong type is accepted until it meets a row. */
    const char *failure = common_failure(list, true);
    if (failure)
        return error_set(err, "cannot use --where: %s", failure);
    failure = common_failure(list, false);
    if (!failure)
        return 0;
    error_set(err, "no step of the query can run: %s", failure);
    return error_hint(err, "Check that the tables it reads are built.");
}

int trace_query(cJSON *list, struct error *err, struct tracer tracer, const char *where)
{
    steps plan = steps_plan(tracer.arena, tracer.sql);
    if (plan.count > MOST_STEPS) {
        error_set(err, "the query has %zu steps, and the limit is %d", plan.count, MOST_STEPS);
        return error_hint(err, "Trace a part of it with --sql FILE.");
    }
    if (where) {
        tracer.follow = follow_read(err, tracer.arena, tracer.db, tracer.sql, where);
        if (!tracer.follow || follow_steps(err, &tracer, &plan) < 0)
            return -1;
    }
    vec_each (step, &plan) {
        if (where && !step->filter)
            step->note = "all rows: the columns of --where are not here";
        step_put(list, &tracer, step, true);
    }
    return check_measured(err, list);
}
