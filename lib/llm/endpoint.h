/* The inside of struct llm_client, shared by client.c and call.c. */
#pragma once

#include "lib/llm/vendor.h"

struct llm_client {
    const struct vendor *vendor;
    struct llm_settings settings; /* with the defaults filled in */
    const char *url, *identity;
    strings headers, secrets;
    struct ledger *ledger;
};
