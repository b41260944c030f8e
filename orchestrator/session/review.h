/* The supervisor's part of `review`: it gets both manifests and the changed files, and dispatches
 * the reviewer. */
#pragma once

#include "orchestrator/session/session.h"

/* Fills and settles the project's entry of the result object. */
int review_project(cJSON *project, struct error *err, struct session *session);
