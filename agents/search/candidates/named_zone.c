/* Each instant is read in UTC, whatever the session's zone. */
#include "agents/replay/zones.h"
#include "agents/search/candidate.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    exprs instants = instants_read_locally(subject);
    vec_push(subject->arena, found,
             (struct remedy){.summary = "read the times in UTC",
                             .patches = patches_in_zone(speller_for(subject, suspect->query),
                                                        &instants, "UTC")});
}

const struct candidate candidate_named_zone = {"time-zone", propose};
