#include "lib/llm/protocol.h"

#include <string.h>

cJSON *protocol_new_turn(struct arena *arena, const cJSON *body)
{
    cJSON *turn = json_object(arena);
    json_put_text(turn, "role", "assistant");
    json_put_text(turn, "model", json_text(body, "model"));
    json_put_array(turn, "calls");
    return turn;
}

void protocol_add_call(cJSON *turn, const char *id, const char *name, const cJSON *arguments)
{
    cJSON *call = json_put_object(json_list(turn, "calls"), NULL);
    json_put_text(call, "id", id);
    json_put_text(call, "name", name);
    json_put_copy(call, "arguments", arguments);
}

cJSON *protocol_add_message(cJSON *messages, const char *role, const char *text)
{
    cJSON *message = json_put_object(messages, NULL);
    json_put_text(message, "role", role);
    json_put_text(message, "content", text);
    return message;
}

/* Ollama rejects a replay of arguments that are not JSON, so those are blanked. */
const cJSON *protocol_read_arguments(struct arena *arena, cJSON *call)
{
    const char *text = json_text(call, "arguments");
    struct error ignored;
    const cJSON *arguments = text && text[0] ? json_parse(&ignored, arena, text, strlen(text))
                             : text          ? json_object(arena)
                                             : NULL;
    if (!arguments || !text[0])
        json_put_text(call, "arguments", "{}");
    return arguments;
}

int64_t protocol_token_count(const cJSON *usage, const char *key)
{
    int64_t count = json_int(usage, key, 0);
    return count < 0 ? 0 : count > INT32_MAX ? INT32_MAX : count;
}

cJSON *protocol_refused(struct error *err)
{
    error_set(err, "the LLM refused to answer");
    error_hint(err, "Try another model with --llm-model, or send less with --llm-no-rows.");
    return NULL;
}

cJSON *protocol_cut_off(struct error *err)
{
    error_set(err, "the LLM's reply was cut off");
    error_hint(err, "Raise --llm-reply-tokens or, on a server of your own, the context size.");
    return NULL;
}

cJSON *protocol_malformed(struct error *err, const struct protocol *protocol)
{
    error_set(err, "the LLM server's reply does not follow the %s protocol", protocol->name);
    error_hint(err, "%s", protocol->url_hint);
    return NULL;
}
