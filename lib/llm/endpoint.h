/* The inside of struct llm_client, shared by client.c and call.c. */
#pragma once

#include "lib/llm/vendor.h"

struct llm_client {
    const struct vendor *vendor;
    struct llm_settings settings; /* with the defaults filled in */
    struct route route;
    const char *identity;
    const char *key_variable; /* the one that was sent, or else the usual one */
    strings headers, secrets;
    struct ledger *ledger;
};

const char *llm_client_url(struct arena *arena, const struct llm_client *client);
