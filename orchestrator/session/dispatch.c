#include "orchestrator/session/dispatch.h"

#include <signal.h>

#include "agents/runtime/worker.h"
#include "lib/base/text.h"
#include "lib/os/child.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/report/progress.h"

enum { STARTS_PER_WORKER = 2 };

struct running {
    struct session *session;
    struct assignment *assignment;
    struct child *child;
    unsigned permissions;
    int starts;
    bool said_done, awaits_reply;
    const char *breach; /* what it sent that it may not */
    bool *any_ended;
};

/* The deadline is for the worker's own work. Queries and LLM calls have theirs. */
static void on_reply(void *context, const cJSON *reply)
{
    struct running *worker = context;
    worker->awaits_reply = false;
    child_set_deadline(worker->child, (uint64_t)worker->session->options.worker_timeout_ms);
    child_send(worker->child, reply);
}

static void await_reply(struct running *worker)
{
    worker->awaits_reply = true;
    child_set_deadline(worker->child, 0);
}

static const char *serve(struct running *worker, cJSON *message)
{
    struct session *session = worker->session;
    struct assignment *assignment = worker->assignment;
    const char *op = json_text_or(message, "op", "");
    if (worker->said_done || worker->awaits_reply)
        return "a message out of turn";
    if (text_equal(op, "emit") && json_get(message, "value")) {
        json_put(assignment->emitted, NULL, cJSON_DetachItemFromObject(message, "value"));
    } else if (text_equal(op, "done")) {
        worker->said_done = true;
        assignment->failed = reply_check(&assignment->failure, message) < 0;
    } else if (gateway_serves(op) && (worker->permissions & MAY_USE_GATEWAY)) {
        await_reply(worker);
        gateway_forward(session->gateway, message, on_reply, worker);
    } else if (text_equal(op, "llm") && (worker->permissions & MAY_ASK_LLM) && session->llm) {
        await_reply(worker);
        llm_service_serve(session->llm, message, on_reply, worker);
    } else {
        return "a request that its role may not make";
    }
    return NULL;
}

static void on_line(void *context, char *line, size_t length)
{
    struct running *worker = context;
    if (worker->breach)
        return;
    cJSON *message = cJSON_ParseWithLength(line, length);
    worker->breach = message ? serve(worker, message) : "a message that is not JSON";
    if (worker->breach)
        child_kill(worker->child, SIGKILL);
    cJSON_Delete(message);
}

static void on_end(void *context)
{
    *((struct running *)context)->any_ended = true;
}

static void start(struct arena *arena, struct running *worker)
{
    struct assignment *assignment = worker->assignment;
    struct child_spec spec = {.deadline_ms = (uint64_t)worker->session->options.worker_timeout_ms,
                              .on_line = on_line,
                              .on_end = on_end,
                              .context = worker};
    worker->starts++;
    worker->said_done = worker->awaits_reply = false;
    worker->breach = NULL;
    assignment->emitted = json_array(arena);
    worker->child = child_start_role(&assignment->failure, "__worker", &spec);
    assignment->failed = !worker->child;
    if (!worker->child)
        return;
    cJSON *job = cJSON_Duplicate(assignment->job, true);
    json_put_text(job, "role", assignment->role);
    child_send(worker->child, job);
    cJSON_Delete(job);
}

static void collect(struct arena *arena, struct running *worker)
{
    struct assignment *assignment = worker->assignment;
    const char *how = worker->breach ? arena_printf(arena, "sent %s", worker->breach)
                                     : child_describe_end(arena, child_ended(worker->child));
    gateway_forget(worker->session->gateway, worker);
    llm_service_cancel(worker->session->llm, worker);
    child_free(worker->child);
    worker->child = NULL;
    if (worker->said_done && !worker->breach)
        return;
    if (worker->starts < STARTS_PER_WORKER) {
        progress_say("the %s %s; starting it again", assignment->role, how);
        start(arena, worker);
        return;
    }
    assignment->failed = assignment->crashed = true;
    error_set(&assignment->failure, "the %s %s, after a restart too", assignment->role, how);
}

static void ignore_reply(void *context, const cJSON *reply)
{
    (void)context, (void)reply;
}

/* It is every worker's first question, and the gateway has nothing to do while they start. */
static void ask_ahead_for_catalog(struct arena *arena, struct gateway *gateway, void *asker)
{
    cJSON *request = json_object(arena);
    json_put_text(request, "op", "catalog");
    if (gateway_db(gateway)->dialect->locks_out_writers) /* else the answer is not kept */
        gateway_forward(gateway, request, ignore_reply, asker);
}

void dispatch(struct arena *arena, struct session *session, struct assignment *assignments,
              size_t count)
{
    bool any_ended = false;
    ask_ahead_for_catalog(arena, session->gateway, assignments);
    struct running *workers = NEW_ARRAY(arena, struct running, count);
    for (size_t i = 0; i < count; i++) {
        workers[i] = (struct running){.session = session,
                                      .assignment = &assignments[i],
                                      .permissions = role_find(assignments[i].role)->permissions,
                                      .any_ended = &any_ended};
        start(arena, &workers[i]);
    }
    for (bool running = true; running;) {
        running = any_ended = false;
        for (size_t i = 0; i < count; i++) {
            if (workers[i].child && child_ended(workers[i].child))
                collect(arena, &workers[i]);
            running |= workers[i].child != NULL;
        }
        if (running)
            events_wait(&any_ended);
    }
    gateway_forget(session->gateway, assignments);
}

cJSON *dispatch_one(struct error *err, struct arena *arena, struct session *session,
                    const char *role, const cJSON *job)
{
    struct assignment assignment = {.role = role, .job = job};
    dispatch(arena, session, &assignment, 1);
    cJSON *first = json_first(assignment.emitted);
    if (assignment.failed)
        *err = assignment.failure;
    else if (!first)
        error_set(err, "the %s ended without a result", role);
    return assignment.failed || !first ? NULL : first->prev;
}
