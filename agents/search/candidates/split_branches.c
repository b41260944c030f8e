/* Two branches of a UNION read one table, and one leaves out the rows that the other picks. */
#include "agents/findings/remedy.h"
#include "agents/findings/repeat_hint.h"
#include "agents/search/proposal.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

/* Past each `select * from cte`, but not into one that others read too. */
static struct query *step_of(struct query *branch)
{
    while (branch->from && branch->from->query && !query_filters(branch) &&
           query_keeps_rows(branch) && query_is_own(branch->from->query) &&
           (!branch->from->cte || branch->from->cte->uses == 1))
        branch = branch->from->query;
    return branch;
}

static bool read_one_table(const struct query *one, const struct query *other)
{
    return one->from && other->from && sources_read_the_same(one->from, other->from);
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    struct repeat_cause cause = repeat_cause_to_mend(subject, suspect);
    const struct source_map *map = subject_map(&(struct error){0}, subject);
    if (cause.step != REPEAT_UNION || !map)
        return;
    vec_each (one, &cause.query->branches)
        vec_each (other, &cause.query->branches) {
            struct query *wide = step_of(one), *narrow = step_of(other);
            const char *picks = narrow->where ? expr_sql(arena, narrow->where) : NULL;
            /* Jinja within it would be lost on the way. */
            if (!picks || wide->where || !read_one_table(wide, narrow) ||
                !text_equal(picks, source_map_text(arena, map, narrow->where->span)))
                continue;
            patches list = {0};
            edit_add_filter(arena, &list, wide, SPELL(speller_for(subject, wide), NOT_TRUE, picks));
            remedies_add(found, subject, wide,
                         arena_printf(arena, "leave the rows where %s to their own branch",
                                      subject_excerpt(subject, narrow->where->span)),
                         list);
        }
}

const struct candidate candidate_split_branches = {REPEAT_KINDS, propose};
