/* An MCP client is an LLM, so it is not shown the values of personal columns either. */
#pragma once

#include "orchestrator/session/session.h"

/* `project` is an entry of the result object. */
int withhold_from_report(struct error *err, struct session *session, cJSON *project);
/* A NULL `trace` has failed with `err`, which is masked instead; that gives -1. */
int withhold_from_trace(struct error *err, struct session *session, const struct dbt_node *node,
                        const char *where, cJSON *trace);
