/* One request: wait for its turn and its share of the budget, send it, retry, read the reply. */
#include <inttypes.h>
#include <string.h>
#include <uv.h>

#include "lib/base/escape.h"
#include "lib/llm/endpoint.h"
#include "lib/llm/failure.h"

#define BYTES_PER_TOKEN 3 /* on the careful side, for JSON and SQL */
#define SHORTEST_USEFUL_REPLY 512
#define BUDGET_POLL_MS 100

struct llm_call {
    uv_timer_t timer;
    struct arena *arena;
    struct llm_client *client;
    const cJSON *request;
    const struct protocol *protocol; /* of the request in flight */
    struct http_call *in_flight;
    int64_t prompt_estimate, reserved, budget_waited_ms;
    struct llm_outcome outcome;
    void (*on_done)(void *context, const struct llm_outcome *outcome);
    void *context;
};

static void attempt(uv_timer_t *timer);

static void on_closed(uv_handle_t *timer)
{
    arena_free(((struct llm_call *)timer->data)->arena);
}

static void settle(struct llm_call *call, int64_t spent)
{
    ledger_settle(call->client->ledger, call->reserved, spent);
    call->reserved = 0;
}

static void finish(struct llm_call *call, bool lasting)
{
    call->outcome.lasting = lasting;
    uv_close((uv_handle_t *)&call->timer, on_closed);
    call->on_done(call->context, &call->outcome);
}

static void attempt_after(struct llm_call *call, int64_t milliseconds)
{
    uv_update_time(uv_default_loop());
    uv_timer_start(&call->timer, attempt, (uint64_t)milliseconds, 0);
}

static void explain_budget(struct llm_call *call)
{
    error_set(&call->outcome.failure,
              "the LLM's token budget is spent: %" PRId64 " of %" PRId64
              " are used, too many for the next request",
              ledger_spent(call->client->ledger), call->client->settings.budget);
    error_hint(&call->outcome.failure, "Raise --llm-budget, or select fewer models.");
}

static void read_success(struct llm_call *call, const char *text)
{
    const struct llm_client *client = call->client;
    struct llm_outcome *outcome = &call->outcome;
    const cJSON *body = json_parse(&outcome->failure, call->arena, text, strlen(text));
    call->protocol->read_usage(&outcome->usage, body);
    int64_t allowed = call->reserved - call->prompt_estimate;
    int64_t spent = outcome->usage.input_tokens + outcome->usage.output_tokens;
    /* A server that reports no usage must not escape the budget. */
    settle(call, spent ? spent : call->prompt_estimate + (int64_t)strlen(text) / BYTES_PER_TOKEN);
    outcome->reply = call->protocol->read_reply(&outcome->failure, call->arena, body);
    bool starved = !outcome->reply && allowed < client->settings.reply_tokens &&
                   outcome->usage.output_tokens >= allowed;
    if (starved)
        explain_budget(call);
    finish(call, starved || !body);
}

static void on_response(void *context, const struct http_response *response)
{
    struct llm_call *call = context;
    const char *body = llm_client_redact(call->arena, call->client, response->body);
    call->in_flight = NULL;
    if (response->status / 100 == 2) {
        read_success(call, body);
        return;
    }
    settle(call, response->timed_out ? call->prompt_estimate : 0);
    if (call->protocol == &protocol_chat && json_count(json_get(call->request, "turns")) == 1 &&
        failure_is_from_openai(call->arena, body)) {
        call->client->route.protocol = &protocol_responses;
        attempt_after(call, 0);
        return;
    }
    enum failure_kind kind =
        failure_explain(&call->outcome.failure, call->arena, call->client, response, body);
    int64_t delay =
        kind == FAILURE_PASSING ? failure_retry_delay_ms(response, call->outcome.requests) : -1;
    if (delay < 0) {
        finish(call, kind != FAILURE_OF_REQUEST);
        return;
    }
    if (response->status == 429) /* the limit is the account's, so everyone waits */
        ledger_pause(call->client->ledger, delay);
    attempt_after(call, delay);
}

static const char *write_body(const struct llm_call *call, int64_t reply_tokens)
{
    const struct llm_client *client = call->client;
    const cJSON *body = client->route.protocol->write_request(call->arena, call->request,
                                                              client->settings.model, reply_tokens);
    return escape_printed_json(call->arena, json_print(call->arena, body));
}

static void send_request(struct llm_call *call)
{
    const struct llm_client *client = call->client;
    struct http_request request = {
        .method = "POST",
        .url = llm_client_url(call->arena, client),
        .headers = client->headers,
        .body = write_body(call, call->reserved - call->prompt_estimate),
        .timeout_ms = (uint64_t)client->settings.timeout_ms,
    };
    call->protocol = client->route.protocol;
    call->in_flight = http_start(&call->outcome.failure, &request, on_response, call);
    if (call->in_flight) {
        call->outcome.requests++;
    } else {
        settle(call, 0);
        finish(call, true);
    }
}

static void attempt(uv_timer_t *timer)
{
    struct llm_call *call = timer->data;
    const struct llm_settings *settings = &call->client->settings;
    struct ledger *ledger = call->client->ledger;
    int64_t most = call->prompt_estimate + settings->reply_tokens;
    int64_t least = call->prompt_estimate + SHORTEST_USEFUL_REPLY;
    least = least < most ? least : most;
    if (ledger_spent(ledger) + least > settings->budget ||
        call->budget_waited_ms > settings->timeout_ms) {
        explain_budget(call);
        finish(call, true);
        return;
    }
    call->reserved = ledger_reserve(ledger, settings->budget, least, most);
    if (!call->reserved) { /* requests in flight will give back most of what they hold */
        call->budget_waited_ms += BUDGET_POLL_MS;
        attempt_after(call, BUDGET_POLL_MS);
        return;
    }
    int64_t wait = ledger_take_turn(ledger, settings->rate > 0 ? 60000 / settings->rate : 0);
    if (wait > 0) {
        settle(call, 0);
        attempt_after(call, wait);
        return;
    }
    send_request(call);
}

struct llm_call *llm_call_start(struct llm_client *client, const cJSON *request,
                                void (*on_done)(void *context, const struct llm_outcome *outcome),
                                void *context)
{
    struct arena *arena = arena_new();
    struct llm_call *call = NEW(arena, struct llm_call);
    call->arena = arena;
    call->client = client;
    call->request = json_own(arena, cJSON_Duplicate(request, true));
    call->prompt_estimate = (int64_t)strlen(write_body(call, 0)) / BYTES_PER_TOKEN;
    call->on_done = on_done;
    call->context = context;
    uv_timer_init(uv_default_loop(), &call->timer);
    call->timer.data = call;
    attempt_after(call, 0);
    return call;
}

void llm_call_cancel(struct llm_call *call)
{
    if (call->in_flight) {
        http_cancel(call->in_flight);
        settle(call, call->prompt_estimate);
    }
    uv_close((uv_handle_t *)&call->timer, on_closed);
}
