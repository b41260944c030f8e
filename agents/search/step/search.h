/* The search for a repair of how an incremental model loads. Each edit is replayed, and those that
 * leave the whole query's rows are suggested. */
#pragma once

#include "agents/findings/kind.h"

/* Does nothing, and gives false, for a finding of another kind. */
bool search_step(struct subject *subject, cJSON *finding, const struct suspect *suspect);
