/* A worker as an LLM agent: its conversations go through the supervisor, and the LLM gets the six
 * tools, with private values masked. */
#pragma once

#include "agents/privacy/privacy.h"
#include "lib/llm/conversation.h"

struct agent {
    struct workspace *workspace;
    struct privacy *privacy;
    void *owner; /* for check_submission, whose context is the agent */
};

struct agent *agent_open(struct error *err, struct arena *arena, struct workspace *workspace);
/* The tool's result as JSON text, or its error; either is masked. `context` is the agent. */
const char *agent_run_tool(struct error *err, struct arena *arena, void *context, const char *name,
                           const cJSON *arguments);
/* A conversation that lacks only its opening. `prompts` (NULL-terminated) name files of
 * prompts/roles/; the domain's guidance follows them. */
struct conversation agent_conversation(struct arena *arena, struct agent *agent,
                                       const char *const *prompts, const char *submit);
/* The one model of the job, with its source. */
struct subject *agent_subject(struct error *err, struct workspace *workspace);

/* A place in the supervisor's cache, and the digest of all that its answer depends on. With NULL
 * `inputs` nothing is kept. */
struct agent_memo {
    const char *slot, *inputs;
};
/* NULL when there is no answer for these inputs, and under --no-cache. */
const cJSON *agent_recall(struct arena *arena, struct agent *agent, struct agent_memo memo);
void agent_remember(struct arena *arena, struct agent *agent, struct agent_memo memo,
                    const cJSON *answer);

/* Has the supervisor record that the LLM's work was not done. */
int agent_degrade(struct error *err, struct agent *agent, const struct error *reason);
