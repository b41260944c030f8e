/* Every kind of edit that the search tries. */
#include "agents/search/candidate.h"

extern const struct candidate candidate_null_safe_exclusion;

const struct candidate *const candidates[] = {
    &candidate_null_safe_exclusion,
    NULL,
};
