/* Whom `--llm` names: its keys, its address, and the protocol that an address speaks. */
#pragma once

#include "lib/llm/protocol.h"

struct vendor_key {
    const char *variable, *header_start;
};

/* A request goes to `base`, the protocol's path, and `query`. */
struct route {
    const struct protocol *protocol;
    const char *base, *query;
};

struct vendor {
    const char *name, *default_model;
    const char *default_url, *url_variable;
    struct vendor_key keys[2];    /* the first that is set is sent */
    bool others_need_no_key;      /* servers at other addresses may ask for none */
    const char *header;           /* may be NULL */
    const char *headers_variable; /* holds more of them, one to a line; may be NULL */
    const struct protocol
        *protocols[2]; /* those that an address may name by ending in their path */
    /* For any other address. It may lengthen the base. */
    const struct protocol *(*protocol_at)(const char **base, struct arena *arena);
};

extern const struct vendor vendor_anthropic, vendor_openai, vendor_azure;
/* Ends with NULL. */
extern const struct vendor *const vendors[];

/* `url` has a scheme. */
struct route vendor_route(struct arena *arena, const struct vendor *vendor, const char *url);
