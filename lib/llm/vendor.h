/* One vendor's protocol: to and from the format of conversation.h. */
#pragma once

#include "lib/llm/client.h"

struct vendor_key {
    const char *variable, *header_start;
};

struct vendor {
    const char *name, *default_model;
    const char *default_url, *url_variable, *path;
    const char *url_hint;      /* how its base URL is written */
    struct vendor_key keys[2]; /* the first that is set is sent */
    bool others_need_no_key;   /* servers at other addresses may ask for none */
    const char *header;        /* may be NULL */
    cJSON *(*write_request)(struct arena *arena, const cJSON *request, const char *model,
                            int64_t reply_tokens);
    void (*read_usage)(struct llm_usage *usage, const cJSON *body);
    /* The assistant turn. A refusal or a cut-off reply is an error. */
    cJSON *(*read_reply)(struct error *err, struct arena *arena, const cJSON *body);
};

extern const struct vendor vendor_anthropic, vendor_openai;
/* Ends with NULL. */
extern const struct vendor *const vendors[];

/* For the vendors' own files. */
cJSON *vendor_new_turn(struct arena *arena, const cJSON *body);
void vendor_add_call(cJSON *turn, const char *id, const char *name, const cJSON *arguments);
cJSON *vendor_add_message(cJSON *messages, const char *role, const char *text);
int64_t vendor_token_count(const cJSON *usage, const char *key);
/* Each sets the error and gives NULL. */
cJSON *vendor_refused(struct error *err);
cJSON *vendor_cut_off(struct error *err);
cJSON *vendor_malformed(struct error *err, const struct vendor *vendor);
