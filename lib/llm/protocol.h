/* One API's wire format: to and from the format of conversation.h. */
#pragma once

#include "lib/llm/client.h"

struct protocol {
    const char *name, *path;
    const char *url_hint; /* how its base URL is written */
    cJSON *(*write_request)(struct arena *arena, const cJSON *request, const char *model,
                            int64_t reply_tokens);
    void (*read_usage)(struct llm_usage *usage, const cJSON *body);
    /* The assistant turn. A refusal or a cut-off reply is an error. */
    cJSON *(*read_reply)(struct error *err, struct arena *arena, const cJSON *body);
};

/* `protocol_hosted_chat` is Chat Completions as OpenAI's own models take it. */
extern const struct protocol protocol_messages, protocol_responses, protocol_chat,
    protocol_hosted_chat;

/* For the protocols' own files. */
cJSON *protocol_new_turn(struct arena *arena, const cJSON *body);
void protocol_add_call(cJSON *turn, const char *id, const char *name, const cJSON *arguments);
cJSON *protocol_add_message(cJSON *messages, const char *role, const char *text);
/* The "arguments" of a call, which OpenAI's APIs give as text. NULL when they are not JSON. */
const cJSON *protocol_read_arguments(struct arena *arena, cJSON *call);
int64_t protocol_token_count(const cJSON *usage, const char *key);
/* Each sets the error and gives NULL. */
cJSON *protocol_refused(struct error *err);
cJSON *protocol_cut_off(struct error *err);
cJSON *protocol_malformed(struct error *err, const struct protocol *protocol);
