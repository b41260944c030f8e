/* Keeps the values of environment variables, and errors that may quote personal values, out of what
 * leaves the supervisor. Workers are given no environment, so they cannot do the first. */
#pragma once

#include "orchestrator/session/session.h"

/* For what a worker with this job hands back or asks the LLM, in place. */
void conceal_value(struct session *session, const cJSON *job, cJSON *value);
/* For a text that may quote dbt or the warehouse. */
const char *conceal_message(struct arena *arena, struct session *session, const char *message);
/* The same for an error. `job` is NULL for one of the supervisor's own. */
void conceal_failure(struct session *session, const cJSON *job, struct error *err);
/* For a project's result, to which the supervisor has added dbt's messages and its own. `session`
 * may be NULL. */
void conceal_result(struct session *session, cJSON *project);
