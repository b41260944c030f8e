/* What the LLM claims is a WARN until the supervisor has seen the offending rows for itself. */
#pragma once

#include "agents/workspace.h"

/* The findings of check "judgement" for one model. `claims` are the workers', whose statuses are
 * not believed. `earlier` (may be NULL) are those of the round before: the query of a FAIL among
 * them is run again, and the FAIL stands until that gives no row. */
cJSON *llm_confirm_findings(struct arena *arena, struct workspace *workspace,
                            const struct dbt_node *node, const cJSON *claims, const cJSON *earlier);
