/* The rows that do not belong are left out, by the condition that the check gives. */
#include "agents/search/candidate.h"
#include "lib/sql/edit.h"
#include "spec/spec.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    const char *condition = suspect->names.items[0],
               *summary = arena_printf(subject->arena, "keep only the rows where %s", condition);
    struct remedy remedy = {summary, .query = suspect->query, .bullet = SPEC_FILTERS,
                            .bullet_text = summary};
    edit_add_filter(subject->arena, &remedy.patches, suspect->query, condition);
    vec_push(subject->arena, found, remedy);
}

const struct candidate candidate_add_filter = {"marked-rows null-group", propose};
