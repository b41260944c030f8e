/* What a failed response means, and whether to send the request again. */
#pragma once

#include "lib/llm/endpoint.h"
#include "lib/llm/http.h"

enum failure_kind {
    FAILURE_OF_REQUEST, /* this request is at fault; others may succeed */
    FAILURE_PASSING,    /* worth a retry */
    FAILURE_LASTING,    /* the key, the bill, the model or the address */
};

/* `body` is the response's, without secrets. Fills `err` with the reason for the user. */
enum failure_kind failure_explain(struct error *err, struct arena *arena,
                                  const struct llm_client *client,
                                  const struct http_response *response, const char *body);
/* Whether a Chat Completions request met one of OpenAI's reasoning models, as behind a proxy. */
bool failure_is_from_openai(struct arena *arena, const char *body);
/* The wait before the next try, when `sent` requests have failed in passing; -1 to give up. */
int64_t failure_retry_delay_ms(const struct http_response *response, int sent);
