/* The LLM's judgement of a worker's models in scope, several to a conversation. For each model
 * that it judged, the worker emits {"id", "judgement": [claim]}, each claim as the LLM
 * submitted it. agents/llm/guards/claims.c makes findings of them. */
#pragma once

#include "agents/facts/workspace.h"

#define CHECK_JUDGEMENT "judgement"

struct judge;

/* NULL when the job has no LLM; the other functions then do nothing. */
struct judge *judge_new(struct workspace *workspace);
/* `report` is what checks_run gave. A failure of the LLM is recorded, and is no failure here. */
int judge_consider(struct error *err, struct judge *judge, const struct dbt_node *node,
                   const cJSON *report);
/* Judges the models that still wait for company. */
int judge_finish(struct error *err, struct judge *judge);
