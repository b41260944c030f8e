/* Columns in another order hurt only a reader that takes them by position. */
#include "agents/reviewer/rules.h"

void rule_column_order(struct review *review, struct pair *pair)
{
    const struct shape *shapes[2];
    if (!shapes_to_compare(shapes, review, pair))
        return;
    const struct shape_column *previous = NULL;
    vec_each (old, &shapes[BASE]->columns) {
        const struct shape_column *now = shape_successor(shapes[HEAD], old.name);
        /* Two columns of one name are one to shape_successor. */
        if (!now || shape_column(shapes[BASE], old.name) != &shapes[BASE]->columns.items[old_index])
            continue;
        if (previous && now < previous) {
            verdict_give(review, pair,
                         (struct verdict){RULE_COLUMNS_REORDERED, SEVERITY_LOW,
                                          arena_printf(review->arena,
                                                       "its columns are in another order: %s now "
                                                       "comes before %s",
                                                       now->name, previous->name),
                                          .damage.layout = true});
            return;
        }
        previous = now;
    }
}
