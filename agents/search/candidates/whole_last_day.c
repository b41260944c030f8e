/* A range takes the whole of its last day. */
#include "agents/facts/conditions.h"
#include "agents/search/proposal.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    remedies_add(found, subject, suspect->query,
                 arena_printf(subject->arena, "compare %s by its date",
                              subject_excerpt(subject, suspect->operand->span)),
                 condition_by_day(speller_for(subject, suspect->query), suspect->operand));
}

const struct candidate candidate_whole_last_day = {"last-day-cut", propose};
