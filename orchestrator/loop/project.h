#pragma once

#include "orchestrator/cli/options.h"

/* Each gives one project's entry of the result object; a failure is its outcome "error". */
cJSON *project_verify(struct arena *arena, const struct options *options, const char *dir);
cJSON *project_step8(struct arena *arena, const struct options *options, const char *dir);
