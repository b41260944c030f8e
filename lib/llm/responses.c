/* OpenAI's Responses API. Nothing is stored there: each request replays the conversation, with the
 * reasoning in the encrypted form that the replies carry. */
#include "lib/base/buf.h"
#include "lib/llm/protocol.h"

static void add_turn(cJSON *input, const cJSON *turn)
{
    if (json_is(turn, "role", "user"))
        protocol_add_message(input, "user", json_text(turn, "text"));
    json_each (item, json_get(turn, "vendor"))
        json_put_copy(input, NULL, item);
    json_each (result, json_get(turn, "results")) {
        cJSON *item = json_put_object(input, NULL);
        json_put_text(item, "type", "function_call_output");
        json_put_text(item, "call_id", json_text(result, "id"));
        json_put_text(item, "output", json_text(result, "text"));
    }
}

static cJSON *write_request(struct arena *arena, const cJSON *request, const char *model,
                            int64_t reply_tokens)
{
    cJSON *body = json_object(arena);
    json_put_text(body, "model", model);
    json_put_int(body, "max_output_tokens", reply_tokens);
    json_put_bool(body, "store", false);
    json_put_text(body, "instructions", json_text(request, "system"));
    cJSON *tools = json_put_array(body, "tools");
    json_each (tool, json_get(request, "tools")) {
        cJSON *entry = json_put_object(tools, NULL);
        json_put_text(entry, "type", "function");
        json_put_text(entry, "name", json_text(tool, "name"));
        json_put_text(entry, "description", json_text(tool, "description"));
        json_put_copy(entry, "parameters", json_get(tool, "schema"));
        json_put_bool(entry, "strict", false); /* which would make every argument required */
    }
    json_put_text(body, "tool_choice", "required");
    cJSON *input = json_put_array(body, "input");
    json_each (turn, json_get(request, "turns"))
        add_turn(input, turn);
    return body;
}

static void read_usage(struct llm_usage *usage, const cJSON *body)
{
    const cJSON *counts = json_get(body, "usage");
    usage->input_tokens = protocol_token_count(counts, "input_tokens");
    usage->cached_tokens =
        protocol_token_count(json_get(counts, "input_tokens_details"), "cached_tokens");
    usage->output_tokens = protocol_token_count(counts, "output_tokens");
}

static cJSON *read_reply(struct error *err, struct arena *arena, const cJSON *body)
{
    if (json_is(json_get(body, "incomplete_details"), "reason", "content_filter"))
        return protocol_refused(err);
    if (json_is(body, "status", "incomplete"))
        return protocol_cut_off(err);
    if (json_is(body, "status", "failed")) {
        error_set(err, "the LLM server failed: %.240s",
                  json_text_or(json_get(body, "error"), "message", "it gave no reason"));
        return NULL;
    }
    if (!cJSON_IsArray(json_get(body, "output")))
        return protocol_malformed(err, &protocol_responses);
    cJSON *turn = protocol_new_turn(arena, body);
    const cJSON *output = json_put_copy(turn, "vendor", json_get(body, "output"));
    struct buf text = buf_new(arena);
    json_each (item, output) {
        json_each (part, json_is(item, "type", "message") ? json_get(item, "content") : NULL) {
            if (json_is(part, "type", "refusal"))
                return protocol_refused(err);
            buf_add(&text, json_text_or(part, "text", ""));
        }
        if (!json_is(item, "type", "function_call"))
            continue;
        if (!json_text(item, "call_id") || !json_text(item, "name"))
            return protocol_malformed(err, &protocol_responses);
        protocol_add_call(turn, json_text(item, "call_id"), json_text(item, "name"),
                          protocol_read_arguments(arena, item));
    }
    json_put_text(turn, "text", text.text);
    return turn;
}

const struct protocol protocol_responses = {
    .name = "Responses",
    .path = "/responses",
    .url_hint = "Check --llm-model and --llm-url. On Azure the model is the name of a deployment.",
    .write_request = write_request,
    .read_usage = read_usage,
    .read_reply = read_reply,
};
