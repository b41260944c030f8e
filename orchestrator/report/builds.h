/* What dbt built, or would build, and where. */
#pragma once

#include "lib/base/json.h"

/* "Built" or, for a dry run, "Would build". */
const char *builds_label(const cJSON *project);
/* "orders, sales (target dev)"; empty when there is nothing. */
const char *builds_text(struct arena *arena, const cJSON *project);
