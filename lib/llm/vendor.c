#include "lib/llm/vendor.h"

const struct vendor *const vendors[] = {&vendor_anthropic, &vendor_openai, NULL};

cJSON *vendor_new_turn(struct arena *arena, const cJSON *body)
{
    cJSON *turn = json_object(arena);
    json_put_text(turn, "role", "assistant");
    json_put_text(turn, "model", json_text(body, "model"));
    json_put_array(turn, "calls");
    return turn;
}

void vendor_add_call(cJSON *turn, const char *id, const char *name, const cJSON *arguments)
{
    cJSON *call = json_put_object(json_list(turn, "calls"), NULL);
    json_put_text(call, "id", id);
    json_put_text(call, "name", name);
    json_put_copy(call, "arguments", arguments);
}

cJSON *vendor_add_message(cJSON *messages, const char *role, const char *text)
{
    cJSON *message = json_put_object(messages, NULL);
    json_put_text(message, "role", role);
    json_put_text(message, "content", text);
    return message;
}

int64_t vendor_token_count(const cJSON *usage, const char *key)
{
    int64_t count = json_int(usage, key, 0);
    return count < 0 ? 0 : count > INT32_MAX ? INT32_MAX : count;
}

cJSON *vendor_refused(struct error *err)
{
    error_set(err, "the LLM refused to answer");
    error_hint(err, "Try another model with --llm-model, or send less with --llm-no-rows.");
    return NULL;
}

cJSON *vendor_cut_off(struct error *err)
{
    error_set(err, "the LLM's reply was cut off");
    error_hint(err, "Raise --llm-reply-tokens or, on a server of your own, the context size.");
    return NULL;
}

cJSON *vendor_malformed(struct error *err, const struct vendor *vendor)
{
    error_set(err, "the LLM server's reply does not follow the %s protocol", vendor->name);
    error_hint(err, "%s", vendor->url_hint);
    return NULL;
}
