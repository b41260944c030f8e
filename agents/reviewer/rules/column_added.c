/* An added column breaks nothing, unless a reader's `*` carries it into a union or a contract, or
 * it makes a name ambiguous. */
#include "agents/reviewer/rules.h"

void rule_column_added(struct review *review, struct pair *pair)
{
    const struct shape *shapes[2];
    if (!shapes_to_compare(shapes, review, pair))
        return;
    strings added = columns_only_in(review, shapes, HEAD);
    if (added.count)
        verdict_give(review, pair,
                     (struct verdict){RULE_COLUMN_ADDED, SEVERITY_NONE,
                                      arena_printf(review->arena, "it gains %s",
                                                   columns_in_brief(review->arena, &added)),
                                      .columns = added, .damage.layout = true});
}
