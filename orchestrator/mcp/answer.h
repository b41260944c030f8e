/* Keeps a tool's answer short enough for an agent's context, and says what was left out. */
#pragma once

#include "lib/base/json.h"

enum { ANSWER_LIMIT = 24000 }; /* bytes */

/* Prints `result`, first shortening its largest lists if it must, so that it stays JSON. */
const char *answer_from_json(struct arena *arena, cJSON *result);
/* Keeps the start and the end, where a report has its summary. */
const char *answer_from_text(struct arena *arena, const char *text);
