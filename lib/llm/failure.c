#include "lib/llm/failure.h"

#include <string.h>
#include <uv.h>

#include "lib/base/text.h"

#define MOST_REQUESTS 4
#define MOST_TIMEOUTS 2
#define FIRST_BACKOFF_MS 500
#define LONGEST_RETRY_AFTER_MS 120000

static bool is_billing_code(const char *code)
{
    return TEXT_IS_ANY(code, "insufficient_quota", "credit_balance_exhausted", "billing_error") ||
           strstr(code, "spend_limit");
}

/* Both vendors also send these as 400 or 429, and no wait clears them. */
static bool is_billing(long status, const cJSON *detail, const char *words)
{
    return status == 402 || is_billing_code(json_text_or(detail, "type", "")) ||
           is_billing_code(json_text_or(detail, "code", "")) ||
           ((status == 400 || status == 429) &&
            (strcasestr(words, "credit balance") || strcasestr(words, "spend limit") ||
             strcasestr(words, "spend cap") || strcasestr(words, "usage limit")));
}

static enum failure_kind explain_silence(struct error *err, const struct http_response *response)
{
    if (response->timed_out) {
        error_set(err, "the LLM request timed out");
        error_hint(err, "Raise --llm-timeout, or choose a faster model.");
    } else if (response->untrusted) {
        error_set(err, "the LLM server's certificate is not trusted: %s", response->failure);
        error_hint(
            err, "Check --llm-url. For a private authority, set SSL_CERT_FILE to its certificate.");
    } else {
        error_set(err, "the LLM server gave no answer: %s", response->failure);
        error_hint(err, "Check --llm-url, and that the server is running.");
    }
    return response->lasting ? FAILURE_LASTING : FAILURE_PASSING;
}

struct meaning {
    const char *cause, *hint;
    enum failure_kind kind;
};

static struct meaning meaning_of(struct arena *arena, const struct llm_client *client, long status)
{
    if (status == 401 || status == 403)
        return (struct meaning){"the LLM server refused the key",
                                arena_printf(arena, "Check %s.", client->key_variable),
                                FAILURE_LASTING};
    if (status == 404 || status == 405 || status < 400)
        return (struct meaning){"the LLM server has no such model or path",
                                client->route.protocol->url_hint, FAILURE_LASTING};
    if (status == 429)
        return (struct meaning){"the LLM's rate limit was reached",
                                "Run again later, or slow down with --llm-rate.", FAILURE_PASSING};
    if (status == 408 || status == 409 || status >= 500)
        return (struct meaning){"the LLM server failed", "Run again later.", FAILURE_PASSING};
    return (struct meaning){"the LLM server rejected the request",
                            "Choose a model that can call tools and has a context of 16k or more.",
                            FAILURE_OF_REQUEST};
}

enum failure_kind failure_explain(struct error *err, struct arena *arena,
                                  const struct llm_client *client,
                                  const struct http_response *response, const char *body)
{
    if (response->failure)
        return explain_silence(err, response);
    const cJSON *root = json_parse(err, arena, body, strlen(body));
    const cJSON *detail = json_get(root, "error");
    const char *words = json_text_or(detail, "message", json_text_or(root, "error", body));
    struct meaning meaning = meaning_of(arena, client, response->status);
    const char *advice = http_header(response, "x-should-retry");
    if (is_billing(response->status, detail, words))
        meaning = (struct meaning){"the LLM account has a billing problem",
                                   "Add credit, or raise the spend limit.", FAILURE_LASTING};
    else if (strstr(words, "anthropic-workspace-id"))
        meaning = (struct meaning){"the key needs a workspace",
                                   "Set ANTHROPIC_CUSTOM_HEADERS='anthropic-workspace-id: ID'.",
                                   FAILURE_LASTING};
    else if (meaning.kind == FAILURE_OF_REQUEST && text_equal(advice, "true"))
        meaning.kind = FAILURE_PASSING;
    else if (meaning.kind == FAILURE_PASSING && text_equal(advice, "false"))
        meaning.kind = FAILURE_LASTING;
    words = text_shorten(arena, text_one_line(arena, words), 240);
    error_set(err, "%s (HTTP %ld%s%s)", meaning.cause, response->status, words[0] ? ": " : "",
              words);
    error_hint(err, "%s", meaning.hint);
    return meaning.kind;
}

bool failure_is_from_openai(struct arena *arena, const char *body)
{
    struct error ignored;
    const cJSON *detail = json_get(json_parse(&ignored, arena, body, strlen(body)), "error");
    const char *words = json_text_or(detail, "message", "");
    return strstr(words, "/v1/responses") ||
           (strstr(words, "'max_tokens'") && strstr(words, "'max_completion_tokens'"));
}

int64_t failure_retry_delay_ms(const struct http_response *response, int sent)
{
    if (sent >= (response->timed_out ? MOST_TIMEOUTS : MOST_REQUESTS))
        return -1;
    int64_t asked = http_retry_after_ms(response);
    if (asked >= 0)
        return asked <= LONGEST_RETRY_AFTER_MS ? asked : -1;
    int64_t backoff = (int64_t)FIRST_BACKOFF_MS << (sent - 1);
    return backoff - (int64_t)(uv_hrtime() % (uint64_t)(backoff / 4));
}
