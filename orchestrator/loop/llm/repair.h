/* The supervisor's part in an LLM's findings and edits. It only passes them from worker to worker,
 * and has dbt compile a draft: it holds the key, so it reads none of their SQL. */
#pragma once

#include "orchestrator/loop/run.h"

/* One worker on these models. Its job also has the members of `more`. Gives what it emitted; or
 * NULL, having recorded that the LLM's work was not done. */
cJSON *llm_dispatch(struct arena *arena, struct run *run, const records *models, const char *role,
                    const cJSON *more);

/* A repair as agents/findings/remedy.h describes it; or NULL. `asked` has the "fails" to mend, each
 * with its "check", the model's "warnings", and the "unbacked" suggestions. Nothing is changed
 * here. Each draft that a guard refuses is added to "taken_back", and one that it only doubts to
 * `finding`'s suggestions too. */
cJSON *llm_repair_propose(struct arena *arena, struct run *run, struct record *record,
                          struct finding *finding, const cJSON *asked);
