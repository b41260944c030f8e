/* The rows that do not belong are left out, by the condition that the check gives. */
#include "agents/search/candidate.h"
#include "lib/sql/edit.h"
#include "lib/sql/inspect.h"
#include "spec/spec.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    const char *condition = suspect->names.items[0],
               *summary = arena_printf(subject->arena, "keep only the rows where %s", condition);
    struct remedy remedy = {summary, .query = suspect->query, .bullet = SPEC_FILTERS,
                            .bullet_text = summary};
    edit_add_filter(subject->arena, &remedy.patches, suspect->query, condition);
    /* Other steps that group the same column would take in the rows that this one lets go. */
    const struct field *id = suspect->operand ? suspect->operand->field : NULL;
    vec_each (query, &subject->sql->queries)
        if (id && query != suspect->query && query_is_own(query) && query->aggregates &&
            query->from && sources_read_the_same(query->from, id->source) &&
            query_output(query, id->name))
            edit_add_filter(subject->arena, &remedy.patches, query, condition);
    vec_push(subject->arena, found, remedy);
}

const struct candidate candidate_add_filter = {"marked-rows null-group missing-id", propose};
