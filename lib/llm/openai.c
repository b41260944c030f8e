/* Chat Completions, as OpenAI, llama.cpp, Ollama and vLLM speak it. */
#include <ctype.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/llm/vendor.h"

/* OpenAI's own models want max_completion_tokens, and Ollama knows only max_tokens. The model
 * tells them apart better than the address does, which may be a proxy's. */
static bool is_hosted_by_openai(const char *model)
{
    return (text_starts_with(model, "gpt-") && !text_starts_with(model, "gpt-oss")) ||
           (model[0] == 'o' && isdigit((unsigned char)model[1]));
}

static bool takes_tools_only_without_reasoning(const char *model)
{
    return text_starts_with(model, "gpt-5.6") || text_starts_with(model, "gpt-6-sol") ||
           text_starts_with(model, "gpt-6-luna");
}

static void add_turn(cJSON *messages, const cJSON *turn)
{
    if (json_is(turn, "role", "user"))
        vendor_add_message(messages, "user", json_text(turn, "text"));
    json_put_copy(messages, NULL, json_get(turn, "vendor"));
    json_each (result, json_get(turn, "results"))
        json_put_text(vendor_add_message(messages, "tool", json_text(result, "text")),
                      "tool_call_id", json_text(result, "id"));
}

static cJSON *write_request(struct arena *arena, const cJSON *request, const char *model,
                            int64_t reply_tokens)
{
    cJSON *body = json_object(arena);
    json_put_text(body, "model", model);
    json_put_int(body, is_hosted_by_openai(model) ? "max_completion_tokens" : "max_tokens",
                 reply_tokens);
    if (takes_tools_only_without_reasoning(model))
        json_put_text(body, "reasoning_effort", "none");
    cJSON *tools = json_put_array(body, "tools");
    json_each (tool, json_get(request, "tools")) {
        cJSON *entry = json_put_object(tools, NULL);
        json_put_text(entry, "type", "function");
        cJSON *function = json_put_object(entry, "function");
        json_put_text(function, "name", json_text(tool, "name"));
        json_put_text(function, "description", json_text(tool, "description"));
        json_put_copy(function, "parameters", json_get(tool, "schema"));
    }
    json_put_text(body, "tool_choice", "required");
    json_put_bool(body, "parallel_tool_calls", true);
    cJSON *messages = json_put_array(body, "messages");
    vendor_add_message(messages, "system", json_text(request, "system"));
    json_each (turn, json_get(request, "turns"))
        add_turn(messages, turn);
    return body;
}

static void read_usage(struct llm_usage *usage, const cJSON *body)
{
    const cJSON *counts = json_get(body, "usage");
    usage->input_tokens = vendor_token_count(counts, "prompt_tokens");
    usage->cached_tokens =
        vendor_token_count(json_get(counts, "prompt_tokens_details"), "cached_tokens");
    usage->output_tokens = vendor_token_count(counts, "completion_tokens");
}

/* NULL when they are not JSON. Ollama rejects such arguments in a replay, so they are blanked. */
static const cJSON *read_arguments(struct arena *arena, cJSON *function)
{
    const char *text = json_text(function, "arguments");
    struct error ignored;
    const cJSON *arguments = text && text[0] ? json_parse(&ignored, arena, text, strlen(text))
                             : text          ? json_object(arena)
                                             : NULL;
    if (!arguments || !text[0])
        json_put_text(function, "arguments", "{}");
    return arguments;
}

static cJSON *read_reply(struct error *err, struct arena *arena, const cJSON *body)
{
    const cJSON *choice = json_first(json_get(body, "choices"));
    const cJSON *received = json_get(choice, "message");
    if (json_is(choice, "finish_reason", "content_filter") ||
        json_text_or(received, "refusal", "")[0])
        return vendor_refused(err);
    if (json_is(choice, "finish_reason", "length"))
        return vendor_cut_off(err);
    if (!cJSON_IsObject(received))
        return vendor_malformed(err, &vendor_openai);
    cJSON *turn = vendor_new_turn(arena, body);
    cJSON *message = json_put_copy(turn, "vendor", received);
    json_put_text(turn, "text", json_text_or(message, "content", ""));
    json_each (call, json_get(message, "tool_calls")) {
        cJSON *function = json_get(call, "function");
        if (!json_text(call, "id") || !json_text(function, "name"))
            return vendor_malformed(err, &vendor_openai);
        vendor_add_call(turn, json_text(call, "id"), json_text(function, "name"),
                        read_arguments(arena, function));
    }
    if (!json_first(json_get(message, "tool_calls"))) {
        /* vLLM gives an empty list of calls, or no content, and OpenAI takes back neither. */
        cJSON_DeleteItemFromObjectCaseSensitive(message, "tool_calls");
        json_put_text(message, "content", json_text(turn, "text"));
    }
    return turn;
}

const struct vendor vendor_openai = {
    .name = "openai",
    .default_model = "gpt-6-sol",
    .default_url = "https://api.openai.com/v1",
    .url_variable = "OPENAI_BASE_URL",
    .path = "/chat/completions",
    .url_hint = "Check --llm-model and --llm-url; an OpenAI-compatible base URL ends in /v1.",
    .keys = {{"OPENAI_API_KEY", "Authorization: Bearer "}},
    .others_need_no_key = true,
    .write_request = write_request,
    .read_usage = read_usage,
    .read_reply = read_reply,
};
