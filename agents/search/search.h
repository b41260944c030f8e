/* Finds repairs by trying them. For a finding that names a suspect, each candidate edit is
 * measured, read-only. Those that remove the finding and add no other are suggested, the least
 * change first. */
#pragma once

#include "agents/findings/check.h"

/* As check_try, and then the search, for a model in scope. */
cJSON *check_and_search(struct subject *subject, const struct check *check, struct agenda *agenda);
