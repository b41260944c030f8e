#include "orchestrator/llm/service.h"

#include <math.h>
#include <stdlib.h>
#include <uv.h>

#include "lib/base/channel.h"
#include "lib/base/text.h"
#include "lib/llm/conversation.h"
#include "lib/os/child.h"
#include "orchestrator/llm/cache.h"
#include "orchestrator/llm/transcript.h"
#include "orchestrator/report/progress.h"

enum { MOST_ANSWERS = 16 };

struct pending {
    struct pending *next;
    struct arena *arena;
    struct llm_service *service;
    struct llm_call *call;
    const cJSON *request;
    void (*on_reply)(void *context, const cJSON *reply);
    void *context;
};

struct llm_service {
    struct arena *arena;
    const char *project_dir, *model;
    struct llm_client *client;
    struct transcript *transcript;
    struct pending *pending;
    struct error stopped;  /* why no request is sent any more */
    struct error degraded; /* the first thing that went wrong */
    struct llm_usage usage;
    cJSON *answers, *new_answers; /* of the last inspection, and of the one under way */
    int64_t calls, reused;
    uint64_t busy_since_ns, busy_ns; /* while any request is open */
};

static void degrade(struct llm_service *service, const struct error *reason)
{
    if (!service->degraded.message[0])
        service->degraded = *reason;
}

static void stop(struct llm_service *service, const struct error *reason)
{
    degrade(service, reason);
    service->stopped = *reason;
}

static void unlink_pending(struct pending *pending)
{
    struct llm_service *service = pending->service;
    struct pending **link = &service->pending;
    while (*link != pending)
        link = &(*link)->next;
    *link = pending->next;
    if (!service->pending)
        service->busy_ns += uv_hrtime() - service->busy_since_ns;
}

static void cancel(struct pending *pending)
{
    llm_call_cancel(pending->call);
    unlink_pending(pending);
    arena_free(pending->arena);
}

static void close_service(void *object)
{
    struct llm_service *service = object;
    while (service->pending)
        cancel(service->pending);
}

struct llm_service *llm_service_open(struct arena *arena, const struct llm_settings *settings,
                                     const char *project_dir)
{
    if (!settings->vendor)
        return NULL;
    llm_take_keys();
    struct llm_service *service = NEW(arena, struct llm_service);
    service->arena = arena;
    service->project_dir = project_dir;
    service->new_answers = json_array(arena);
    struct error err = {0};
    struct ledger *ledger = ledger_open(&err, arena, getenv(LEDGER_VARIABLE));
    service->client = ledger ? llm_client_new(&err, arena, settings, ledger) : NULL;
    service->model = service->client ? llm_client_model(service->client) : settings->model;
    if (!service->client)
        stop(service, &err);
    arena_defer(arena, close_service, service);
    return service;
}

bool llm_service_usable(const struct llm_service *service)
{
    return service && !service->stopped.message[0];
}

static void account(struct llm_service *service, const struct llm_outcome *outcome)
{
    service->calls += outcome->requests;
    service->usage.input_tokens += outcome->usage.input_tokens;
    service->usage.cached_tokens += outcome->usage.cached_tokens;
    service->usage.output_tokens += outcome->usage.output_tokens;
    /* A local server answers with whatever it has loaded, whichever model was asked for. */
    const char *answered = json_text_or(outcome->reply, "model", "");
    if (answered[0] && !text_equal(answered, service->model))
        service->model = arena_printf(service->arena, "%.200s", answered);
    if (!outcome->reply)
        (outcome->lasting ? stop : degrade)(service, &outcome->failure);
}

static void on_done(void *context, const struct llm_outcome *outcome)
{
    struct pending *pending = context;
    struct llm_service *service = pending->service;
    unlink_pending(pending);
    account(service, outcome);
    struct error err = {0};
    if (service->transcript && outcome->requests > 0 &&
        transcript_add(&err, service->transcript, service->client, pending->request, outcome) < 0)
        stop(service, &err);
    cJSON *failed = json_object(pending->arena);
    reply_put_error(failed, &outcome->failure);
    pending->on_reply(pending->context, outcome->reply ? outcome->reply : failed);
    arena_free(pending->arena);
}

/* Nothing leaves the machine that the transcript cannot record. */
static bool ready_to_send(struct llm_service *service)
{
    struct error err = {0};
    if (llm_service_usable(service) && service->project_dir && !service->transcript &&
        !(service->transcript = transcript_open(&err, service->arena, service->project_dir)))
        stop(service, &err);
    return llm_service_usable(service);
}

/* A request ends with the results of the calls in the turn before, in their order. */
static void keep_answers(struct llm_service *service, const cJSON *request)
{
    const cJSON *turns = json_get(request, "turns");
    int count = (int)json_count(turns);
    if (count < 2 || !text_ends_with(json_text_or(request, "purpose", ""), "verifier"))
        return;
    const cJSON *call = json_first(json_get(cJSON_GetArrayItem(turns, count - 2), "calls"));
    json_each (result, json_get(cJSON_GetArrayItem(turns, count - 1), "results")) {
        const char *sql = json_text(json_get(call, "arguments"), "sql");
        call = call ? call->next : NULL;
        if (!sql || json_true(result, "failed") || json_count(service->new_answers) == MOST_ANSWERS)
            continue;
        cJSON *answer = json_put_object(service->new_answers, NULL);
        json_put_text(answer, "sql", sql);
        json_put_text(answer, "text", json_text(result, "text"));
    }
}

void llm_service_end_inspection(struct llm_service *service)
{
    if (!service)
        return;
    service->answers = service->new_answers;
    service->new_answers = json_array(service->arena);
}

const cJSON *llm_service_answers(const struct llm_service *service)
{
    return service ? service->answers : NULL;
}

static void send_request(struct llm_service *service, const cJSON *request,
                         void (*on_reply)(void *context, const cJSON *reply), void *context)
{
    struct arena *arena = arena_new();
    struct pending *pending = NEW(arena, struct pending);
    *pending = (struct pending){.next = service->pending,
                                .arena = arena,
                                .service = service,
                                .request = json_own(arena, cJSON_Duplicate(request, true)),
                                .on_reply = on_reply,
                                .context = context};
    if (!service->pending)
        service->busy_since_ns = uv_hrtime();
    service->pending = pending;
    if (json_count(json_get(request, "turns")) == 1)
        progress_say("asking %s (%s)", service->model, json_text_or(request, "purpose", "LLM"));
    pending->call = llm_call_start(service->client, request, on_done, pending);
}

static void serve_cache(cJSON *reply, struct arena *arena, struct llm_service *service,
                        const cJSON *request)
{
    const char *recalled = json_text(request, "recall");
    struct cache_key key = {.project_dir = service->project_dir,
                            .slot = recalled ? recalled : json_text(request, "remember")};
    if (!service->client || !key.project_dir || !key.slot)
        return;
    key.inputs = arena_printf(arena, "%s %s", llm_client_identity(service->client),
                              json_text_or(request, "inputs", ""));
    struct error err = {0};
    if (recalled)
        service->reused += json_put_copy(reply, "judgement", judgement_cache_get(arena, &key)) != 0;
    else if (judgement_cache_put(&err, arena, &key, json_get(request, "judgement")) < 0)
        progress_say("a judgement was not cached: %s", err.message);
}

void llm_service_serve(struct llm_service *service, const cJSON *request,
                       void (*on_reply)(void *context, const cJSON *reply), void *context)
{
    if (json_get(request, "turns") && ready_to_send(service)) {
        keep_answers(service, request);
        send_request(service, request, on_reply, context);
        return;
    }
    struct arena *arena = arena_new();
    cJSON *reply = json_object(arena);
    if (json_get(request, "turns")) {
        reply_put_error(reply, &service->stopped);
    } else if (json_text(request, "degrade")) {
        struct error reason = {0};
        error_set(&reason, "%s", json_text(request, "degrade"));
        error_hint(&reason, "%s", json_text_or(request, "hint", ""));
        degrade(service, &reason);
    } else {
        serve_cache(reply, arena, service, request);
    }
    on_reply(context, reply);
    arena_free(arena);
}

void llm_service_cancel(struct llm_service *service, const void *context)
{
    for (struct pending *pending = service ? service->pending : NULL, *next; pending;
         pending = next) {
        next = pending->next;
        if (pending->context == context)
            cancel(pending);
    }
}

struct waiter {
    struct arena *arena;
    cJSON *reply;
    bool done;
};

static void keep_reply(void *context, const cJSON *reply)
{
    struct waiter *waiter = context;
    waiter->reply = json_own(waiter->arena, cJSON_Duplicate(reply, true));
    waiter->done = true;
}

static cJSON *ask_and_wait(struct error *err, struct arena *arena, void *service,
                           const cJSON *request)
{
    struct waiter waiter = {.arena = arena};
    llm_service_serve(service, request, keep_reply, &waiter);
    events_wait(&waiter.done);
    return reply_check(err, waiter.reply) == 0 ? waiter.reply : NULL;
}

void llm_service_degrade(struct llm_service *service, const char *reason)
{
    struct error err = {0};
    error_set(&err, "%s", reason);
    if (service)
        degrade(service, &err);
}

void llm_service_report(cJSON *project, const struct llm_service *service)
{
    cJSON *judgement = json_put_object(project, "judgement");
    bool degraded = service && service->degraded.message[0];
    json_put_text(judgement, "state", degraded ? "degraded" : service ? "on" : "off");
    json_put_text(judgement, "reason",
                  degraded  ? service->degraded.message
                  : service ? ""
                            : "--llm was not given");
    if (!service)
        return;
    if (service->degraded.hint[0])
        json_put_text(judgement, "hint", service->degraded.hint);
    json_put_text(judgement, "model", service->model);
    json_put_int(judgement, "calls", service->calls);
    json_put_int(judgement, "input_tokens", service->usage.input_tokens);
    json_put_int(judgement, "cached_tokens", service->usage.cached_tokens);
    json_put_int(judgement, "output_tokens", service->usage.output_tokens);
    json_put_int(judgement, "reused", service->reused);
    json_put(judgement, "seconds", cJSON_CreateNumber(round((double)service->busy_ns / 1e6) / 1e3));
    if (service->transcript)
        json_put_text(judgement, "transcript", transcript_path(service->transcript));
}

int llm_service_probe(struct error *err, struct llm_service *service)
{
    struct arena *arena = arena_new();
    struct conversation conversation = {.purpose = "probe",
                                        .system = "You are being tested for tool calling.",
                                        .opening = "Call submit_ready.",
                                        .submit = conversation_embedded_tool(arena, "submit_ready"),
                                        .context = service,
                                        .ask = ask_and_wait};
    int rc = conversation_run(err, arena, &conversation) ? 0 : -1;
    arena_free(arena);
    return rc;
}
