/* The supervisor's side of the LLM, for one project: it alone holds the key. It serves the workers'
 * {"op": "llm"} requests, and keeps the accounts, the transcript and the cache of judgements.
 * A NULL service is an LLM that is off; every function but _serve and _probe accepts it. */
#pragma once

#include "lib/llm/client.h"

struct llm_service;

/* NULL when `settings->vendor` is. Never fails: with no key, say, the service is degraded. Call it
 * before starting dbt, since it takes the keys out of the environment. With a NULL `project_dir` no
 * transcript or cache is kept. Closed with the arena. */
struct llm_service *llm_service_open(struct arena *arena, const struct llm_settings *settings,
                                     const char *project_dir);
/* Whether a request could succeed. */
bool llm_service_usable(const struct llm_service *service);

/* Calls `on_reply` once, at once or from the loop, with a reply as channel.h describes. Besides the
 * requests of conversation.h, it takes these, each with "op": "llm":
 *   {"recall": slot, "inputs": digest}                gives {"judgement"?}
 *   {"remember": slot, "inputs": digest, "judgement"}
 *   {"degrade": reason, "hint"} */
void llm_service_serve(struct llm_service *service, const cJSON *request,
                       void (*on_reply)(void *context, const cJSON *reply), void *context);
/* Drops the requests made with this context, for a worker that has ended. */
void llm_service_cancel(struct llm_service *service, const void *context);

/* The queries that the two workers' LLMs ran in the last inspection that has ended, and what they
 * were told: [{"sql", "text"}]. */
const cJSON *llm_service_answers(const struct llm_service *service);
void llm_service_end_inspection(struct llm_service *service);

/* Records that some judgement or repair was not had. The first reason is kept. */
void llm_service_degrade(struct llm_service *service, const char *reason);
/* Puts the "judgement" object into a project's result. */
void llm_service_report(cJSON *project, const struct llm_service *service);

/* For `doctor`: one tiny conversation, which proves the key, the model and tool calling. */
int llm_service_probe(struct error *err, struct llm_service *service);
