/* `a OR b AND c` becomes `(a OR b) AND c`. */
#include "agents/facts/conditions.h"
#include "agents/search/proposal.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    remedies_add(found, subject, suspect->query, "put brackets around the alternatives",
                 condition_bracketed(subject->arena, suspect->expr));
}

const struct candidate candidate_bracket_alternatives = {"or-precedence", propose};
