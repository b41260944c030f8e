/* Validates JSON against the part of JSON Schema that our tools and replies use: type (one or a
 * list), enum, properties, required, additionalProperties (false), items, minItems, maxItems,
 * minLength, maxLength, minimum and maximum. Other keywords are ignored. */
#pragma once

#include "lib/base/json.h"

/* The error names the first wrong place, such as `findings[0].model`, and what belongs there. */
int schema_check(struct error *err, const cJSON *schema, const cJSON *value);
