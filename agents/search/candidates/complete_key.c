/* A join gets the part of its key that it lacks. */
#include "agents/search/candidates/complete_key.h"

#include "agents/facts/key_pairs.h"
#include "agents/findings/repeat_hint.h"
#include "agents/search/candidate.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "spec/spec.h"

static bool add_condition(patches *list, struct subject *subject, struct source *join,
                          const struct link *link)
{
    struct arena *arena = subject->arena;
    if (join->condition) {
        edit_add_conjunct(arena, list, join->condition, join->condition->span, link->condition);
        return true;
    }
    if (!join->using_columns.count)
        return edit_add_filter(arena, list, join->owner, link->condition);
    if (join->is_natural || !link->theirs ||
        !text_equal_nocase(link->own->name, link->theirs->name)) {
        size_t before = list->count;
        using_add_condition(list, speller_for(subject, join->owner), join, link->condition);
        return list->count > before;
    }
    patch_before(arena, list, (struct span){join->span.end - 1, join->span.end},
                 arena_printf(arena, ", %s",
                              sql_plain_name(arena, join->owner->sql->syntax, link->own->name)));
    return true;
}

struct remedy remedy_of_link(struct subject *subject, struct source *join, const struct link *link)
{
    struct arena *arena = subject->arena;
    const char *summary = arena_printf(arena, "also join on %s", link->condition);
    struct remedy remedy = {.summary = summary,
                            .patches = patches_sorted(arena, &link->exposes),
                            .query = join->owner,
                            .bullet = SPEC_JOINS,
                            .bullet_text = summary};
    if (!add_condition(&remedy.patches, subject, join, link))
        remedy.patches.count = 0;
    return remedy;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct source *side = repeat_cause_of(subject, suspect).side;
    links missing = suspect->side ? side_completions(subject, suspect->side) : (links){0};
    if (missing.count)
        side = suspect->side;
    else if (side)
        missing = side_completions(subject, side);
    vec_each (link, &missing)
        vec_push(subject->arena, found, remedy_of_link(subject, side->parent, &link));
}

const struct candidate candidate_complete_key = {"partial-key " REPEAT_KINDS, propose};
