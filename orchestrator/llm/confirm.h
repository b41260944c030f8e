/* What the LLM claims is a WARN until the supervisor has seen the offending rows for itself. */
#pragma once

#include "agents/runtime/workspace.h"

/* The findings of check "judgement" for one model. `claims` are the workers', whose statuses are
 * not believed. `proven` is a list that lasts the run, to which each new FAIL is added. Their
 * queries are run every time, so a FAIL stands while its query gives rows, whatever the LLM says.
 */
cJSON *llm_confirm_findings(struct arena *arena, struct workspace *workspace,
                            const struct dbt_node *node, const cJSON *claims, cJSON *proven);
