/* One request to an LLM, with its retries, on libuv's default loop. conversation.h gives the form
 * of requests and replies. */
#pragma once

#include "lib/base/json.h"
#include "lib/llm/ledger.h"

struct llm_settings {
    const char *vendor;   /* as --llm names it; NULL when the LLM is off */
    const char *model;    /* NULL for the vendor's default */
    const char *url;      /* NULL for the vendor's variable, else its own address */
    int64_t budget;       /* tokens, in and out */
    int64_t rate;         /* requests a minute; 0 for no limit of ours */
    int64_t timeout_ms;   /* for one request */
    int64_t reply_tokens; /* the longest reply, thinking included */
};

struct llm_usage {
    int64_t input_tokens; /* the whole prompt, cached or not */
    int64_t cached_tokens, output_tokens;
};

struct llm_outcome {
    const cJSON *reply;   /* an assistant turn, or NULL */
    struct error failure; /* when there is none */
    bool lasting;         /* other requests would fail too */
    int requests;         /* how many were sent */
    struct llm_usage usage;
};

struct llm_client;
struct llm_call;

/* Moves every vendor's key out of the environment, so that no subprocess inherits one. */
void llm_take_keys(void);
/* Fails when a key is needed and missing. Opens no connection. */
struct llm_client *llm_client_new(struct error *err, struct arena *arena,
                                  const struct llm_settings *settings, struct ledger *ledger);
const char *llm_client_model(const struct llm_client *client);
/* The vendor, address and model: what a cached answer depends on. Holds no secret. */
const char *llm_client_identity(const struct llm_client *client);
/* `text` without the key, or the password of the URL. */
const char *llm_client_redact(struct arena *arena, const struct llm_client *client,
                              const char *text);

/* Copies the request. `on_done` runs once, from the loop; the call and its outcome end with it. */
struct llm_call *llm_call_start(struct llm_client *client, const cJSON *request,
                                void (*on_done)(void *context, const struct llm_outcome *outcome),
                                void *context);
/* Ends a call whose `on_done` has not run, and never will. */
void llm_call_cancel(struct llm_call *call);
