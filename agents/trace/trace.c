#include "agents/trace/trace.h"

#include "agents/trace/follow.h"

#define MOST_STEPS 2000

/* A condition of the wrong type is accepted until it meets a row, and then fails every step. */
static int check_followed(struct error *err, const cJSON *list)
{
    const char *failure = NULL;
    json_each (step, list) {
        if (json_get(step, "where") && !json_get(step, "error"))
            return 0;
        if (json_get(step, "where") && !failure)
            failure = json_text(step, "error");
    }
    return error_set(err, "cannot use --where: %s", failure ? failure : "no step has its columns");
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
    return where ? check_followed(err, list) : 0;
}
