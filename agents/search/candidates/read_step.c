/* A query reads the CTE that it went around. */
#include "agents/search/candidate.h"
#include "lib/sql/cut.h"
#include "lib/sql/inspect.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    const char *cte = suspect->names.items[0];
    struct remedy remedy = {arena_printf(subject->arena, "read %s in the place of %s", cte,
                                         source_label(suspect->side)),
                            .query = suspect->query};
    patch_redirect_source(subject->arena, &remedy.patches, suspect->side,
                          spell_name(subject->speller, cte));
    vec_push(subject->arena, found, remedy);
}

const struct candidate candidate_read_step = {"bypassed-step", propose};
