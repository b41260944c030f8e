/* The Model Context Protocol for a server of tools, in both generations: with a handshake
 * (2024-11-05 to 2025-11-25), and with the version in every request (2026-07-28). */
#pragma once

#include "lib/base/json.h"

struct mcp_host {
    const cJSON *tools; /* as tools/list gives them */
    const char *instructions;
    /* Runs a listed tool on arguments that fit its schema. Gives the text for the client, or NULL:
     * with an error, or with an empty one when the client has cancelled `request`. */
    const char *(*call)(struct error *err, struct arena *arena, void *context, const cJSON *request,
                        const char *tool, const cJSON *arguments);
    void *context;
    bool shook_hands;
};

/* The reply to one line, which `message` is, parsed; NULL there means that it was not JSON.
 * Gives NULL when no reply is due. */
cJSON *mcp_answer(struct arena *arena, struct mcp_host *host, const cJSON *message);
/* Whether answering may run a tool. */
bool mcp_calls_tool(const cJSON *message);
/* The id that a notifications/cancelled names; NULL for any other message. */
const cJSON *mcp_cancelled_id(const cJSON *message);
