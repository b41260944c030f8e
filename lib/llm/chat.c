/* Chat Completions, as llama.cpp, Ollama, vLLM and Azure's deployments speak it. */
#include "lib/llm/protocol.h"

static void add_turn(cJSON *messages, const cJSON *turn)
{
    if (json_is(turn, "role", "user"))
        protocol_add_message(messages, "user", json_text(turn, "text"));
    json_put_copy(messages, NULL, json_get(turn, "vendor"));
    json_each (result, json_get(turn, "results"))
        json_put_text(protocol_add_message(messages, "tool", json_text(result, "text")),
                      "tool_call_id", json_text(result, "id"));
}

static cJSON *write_uncapped(struct arena *arena, const cJSON *request, const char *model)
{
    cJSON *body = json_object(arena);
    json_put_text(body, "model", model);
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
    protocol_add_message(messages, "system", json_text(request, "system"));
    json_each (turn, json_get(request, "turns"))
        add_turn(messages, turn);
    return body;
}

/* Ollama knows only max_tokens, and OpenAI's reasoning models reject it. */
static cJSON *write_request(struct arena *arena, const cJSON *request, const char *model,
                            int64_t reply_tokens)
{
    cJSON *body = write_uncapped(arena, request, model);
    json_put_int(body, "max_tokens", reply_tokens);
    return body;
}

static cJSON *write_hosted_request(struct arena *arena, const cJSON *request, const char *model,
                                   int64_t reply_tokens)
{
    cJSON *body = write_uncapped(arena, request, model);
    json_put_int(body, "max_completion_tokens", reply_tokens);
    return body;
}

static void read_usage(struct llm_usage *usage, const cJSON *body)
{
    const cJSON *counts = json_get(body, "usage");
    usage->input_tokens = protocol_token_count(counts, "prompt_tokens");
    usage->cached_tokens =
        protocol_token_count(json_get(counts, "prompt_tokens_details"), "cached_tokens");
    usage->output_tokens = protocol_token_count(counts, "completion_tokens");
}

static cJSON *read_reply(struct error *err, struct arena *arena, const cJSON *body)
{
    const cJSON *choice = json_first(json_get(body, "choices"));
    const cJSON *received = json_get(choice, "message");
    if (json_is(choice, "finish_reason", "content_filter") ||
        json_text_or(received, "refusal", "")[0])
        return protocol_refused(err);
    if (json_is(choice, "finish_reason", "length"))
        return protocol_cut_off(err);
    if (!cJSON_IsObject(received))
        return protocol_malformed(err, &protocol_chat);
    cJSON *turn = protocol_new_turn(arena, body);
    cJSON *message = json_put_copy(turn, "vendor", received);
    json_put_text(turn, "text", json_text_or(message, "content", ""));
    json_each (call, json_get(message, "tool_calls")) {
        cJSON *function = json_get(call, "function");
        if (!json_text(call, "id") || !json_text(function, "name"))
            return protocol_malformed(err, &protocol_chat);
        protocol_add_call(turn, json_text(call, "id"), json_text(function, "name"),
                          protocol_read_arguments(arena, function));
    }
    if (!json_first(json_get(message, "tool_calls"))) {
        /* vLLM gives an empty list of calls, or no content, and OpenAI takes back neither. */
        cJSON_DeleteItemFromObjectCaseSensitive(message, "tool_calls");
        json_put_text(message, "content", json_text(turn, "text"));
    }
    return turn;
}

const struct protocol protocol_chat = {
    .name = "Chat Completions",
    .path = "/chat/completions",
    .url_hint = "Check --llm-model and --llm-url; an OpenAI-compatible base URL ends in /v1.",
    .write_request = write_request,
    .read_usage = read_usage,
    .read_reply = read_reply,
};

const struct protocol protocol_hosted_chat = {
    .name = "Chat Completions",
    .path = "/chat/completions",
    .url_hint = "Check the deployment's name and the api-version in --llm-url.",
    .write_request = write_hosted_request,
    .read_usage = read_usage,
    .read_reply = read_reply,
};
