/* A kind of edit that a careful engineer would try for a finding. It is one file under candidates/,
 * and one entry in candidates.c. */
#pragma once

#include "agents/findings/remedy.h"

typedef VEC(struct remedy) remedies;

struct candidate {
    const char *kinds; /* the ids of the kinds of finding that it answers, with spaces between */
    /* Adds its edits, likeliest first, in the model's own dialect and style (see speller_for). It
     * may probe, and need not know that an edit is right: the search measures each. */
    void (*propose)(remedies *found, struct subject *subject, const struct suspect *suspect);
};

/* Of edits that change as little, the earlier here comes first. Ends with NULL. */
extern const struct candidate *const candidates[];
