/* The tool-calling loop, in a format that belongs to no vendor.
 *
 *   request = {"op": "llm", "purpose", "system", "tools": [{"name", "description", "schema"}],
 *              "turns": [turn]}
 *   turn    = {"role": "user", "text"}
 *           | {"role": "assistant", "text", "calls": [{"id", "name", "arguments"}], "vendor"}
 *           | {"role": "tool", "results": [{"id", "text", "failed"}]}
 *
 * The reply is one assistant turn. Its "vendor" is the vendor's own form of it, which is replayed
 * untouched. A call whose arguments are not JSON has none. Turns are only ever appended. */
#pragma once

#include "lib/base/json.h"

struct conversation_tool {
    const char *name, *description;
    const cJSON *schema;
};

struct conversation {
    const char *purpose; /* for the transcript, such as "verifier" */
    const char *system, *opening;
    VEC(struct conversation_tool) tools;
    struct conversation_tool submit; /* the call that ends it */
    void *context;
    /* Sends one request and waits for the reply. */
    cJSON *(*ask)(struct error *err, struct arena *arena, void *context, const cJSON *request);
    /* Gets arguments that fit the schema. The text, or the error, is shown to the LLM. */
    const char *(*run_tool)(struct error *err, struct arena *arena, void *context, const char *name,
                            const cJSON *arguments);
    /* Optional: refuses a submission that fits the schema and still makes no sense. */
    int (*check_submission)(struct error *err, struct arena *arena, void *context,
                            const cJSON *submission);
};

/* The arguments of a valid submission. Prose in place of a call, and an invalid submission, are
 * each corrected once; the second is an error, whose message is the reason to give the user. */
cJSON *conversation_run(struct error *err, struct arena *arena,
                        const struct conversation *conversation);

/* Loads prompts/schemas/<name>.json, whose "description" describes the tool. */
struct conversation_tool conversation_embedded_tool(struct arena *arena, const char *name);
