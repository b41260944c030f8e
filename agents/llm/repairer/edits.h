/* The LLM's edits, [{"old", "new"}], as patches to a model's source. */
#pragma once

#include "lib/base/json.h"
#include "lib/sql/patch.h"

/* Each `old`, or else the words of it that change, must occur once, and none may overlap. The
 * patches are in order, have the file's line ends, and cover only what changes. */
int edits_locate(patches *out, struct error *err, struct arena *arena, const char *source,
                 const cJSON *edits);
