/* Passes every text of a result through a filter, so that a new field is covered unasked. */
#pragma once

#include "lib/base/json.h"

/* Gives `text` itself to leave it. In a list, `key` is the list's. */
typedef const char *text_filter(void *context, const char *key, const char *text);

/* Leaves the fields that only identify something. A repair whose new SQL the filter would change is
 * taken from its finding, whose hint then has `why`. */
void rewrite_texts(cJSON *value, text_filter *filter, void *context, const char *why);
