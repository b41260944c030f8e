/* Anthropic Messages. Current models reject a forced tool_choice and sampling parameters, so
 * neither is sent. */
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/llm/protocol.h"

static void mark_cached(cJSON *object)
{
    json_put_text(json_put_object(object, "cache_control"), "type", "ephemeral");
}

static void add_results(cJSON *messages, const cJSON *results)
{
    cJSON *content = json_put_array(protocol_add_message(messages, "user", NULL), "content");
    json_each (result, results) {
        cJSON *block = json_put_object(content, NULL);
        json_put_text(block, "type", "tool_result");
        json_put_text(block, "tool_use_id", json_text(result, "id"));
        json_put_text(block, "content", json_text(result, "text"));
        if (json_true(result, "failed"))
            json_put_bool(block, "is_error", true);
    }
}

static void add_turn(cJSON *messages, const cJSON *turn)
{
    const cJSON *content = json_get(turn, "vendor");
    if (json_is(turn, "role", "user"))
        protocol_add_message(messages, "user", json_text(turn, "text"));
    else if (json_is(turn, "role", "tool"))
        add_results(messages, json_get(turn, "results"));
    else if (json_first(content)) /* the API gives empty replies, and will not take them back */
        json_put_copy(protocol_add_message(messages, "assistant", NULL), "content", content);
}

static cJSON *write_request(struct arena *arena, const cJSON *request, const char *model,
                            int64_t reply_tokens)
{
    cJSON *body = json_object(arena);
    json_put_text(body, "model", model);
    json_put_int(body, "max_tokens", reply_tokens);
    cJSON *tools = json_put_array(body, "tools");
    json_each (tool, json_get(request, "tools")) {
        cJSON *entry = json_put_object(tools, NULL);
        json_put_text(entry, "name", json_text(tool, "name"));
        json_put_text(entry, "description", json_text(tool, "description"));
        json_put_copy(entry, "input_schema", json_get(tool, "schema"));
    }
    cJSON *system = json_put_object(json_put_array(body, "system"), NULL);
    json_put_text(system, "type", "text");
    json_put_text(system, "text", json_text(request, "system"));
    mark_cached(system); /* the tools and the prompt, for the role's other conversations */
    mark_cached(body);   /* all so far, for the next turn, with no earlier message changed */
    cJSON *messages = json_put_array(body, "messages");
    json_each (turn, json_get(request, "turns"))
        add_turn(messages, turn);
    return body;
}

static void read_usage(struct llm_usage *usage, const cJSON *body)
{
    const cJSON *counts = json_get(body, "usage");
    usage->cached_tokens = protocol_token_count(counts, "cache_read_input_tokens");
    usage->input_tokens = protocol_token_count(counts, "input_tokens") + usage->cached_tokens +
                          protocol_token_count(counts, "cache_creation_input_tokens");
    usage->output_tokens = protocol_token_count(counts, "output_tokens");
}

static cJSON *read_reply(struct error *err, struct arena *arena, const cJSON *body)
{
    const char *stop = json_text_or(body, "stop_reason", "");
    const cJSON *content = json_get(body, "content");
    if (text_equal(stop, "refusal"))
        return protocol_refused(err);
    if (TEXT_IS_ANY(stop, "max_tokens", "model_context_window_exceeded"))
        return protocol_cut_off(err);
    if (!cJSON_IsArray(content))
        return protocol_malformed(err, &protocol_messages);
    cJSON *turn = protocol_new_turn(arena, body);
    struct buf text = buf_new(arena);
    json_each (block, content) {
        if (json_is(block, "type", "text"))
            buf_add(&text, json_text_or(block, "text", ""));
        if (!json_is(block, "type", "tool_use"))
            continue;
        if (!json_text(block, "id") || !json_text(block, "name"))
            return protocol_malformed(err, &protocol_messages);
        protocol_add_call(turn, json_text(block, "id"), json_text(block, "name"),
                          json_get(block, "input"));
    }
    json_put_text(turn, "text", text.text);
    json_put_copy(turn, "vendor", content);
    return turn;
}

const struct protocol protocol_messages = {
    .name = "Messages",
    .path = "/v1/messages",
    .url_hint = "Check --llm-model and --llm-url; an Anthropic base URL has no /v1 at its end.",
    .write_request = write_request,
    .read_usage = read_usage,
    .read_reply = read_reply,
};
