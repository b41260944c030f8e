/* A source's YML is all that the project knows of it, so a column that leaves it is taken as gone.
 */
#include "agents/reviewer/rules.h"

void rule_source_columns(struct review *review, struct pair *pair)
{
    /* With no columns left, it is the documentation that went. */
    if (!pair_is_whole(pair) || pair->node[HEAD]->kind != DBT_SOURCE ||
        (!pair->node[HEAD]->columns.count && pair->node[BASE]->columns.count > 1))
        return;
    strings gone = {0};
    vec_each (column, &pair->node[BASE]->columns)
        if (!dbt_node_column(pair->node[HEAD], column.name))
            vec_push(review->arena, &gone, column.name);
    if (gone.count)
        verdict_give(
            review, pair,
            (struct verdict){RULE_SOURCE_COLUMN_REMOVED, SEVERITY_LOW,
                             arena_printf(review->arena, "the source no longer declares %s",
                                          columns_in_brief(review->arena, &gone)),
                             .hint = "If the table still has it, keep it in the YML.",
                             .columns = gone, .damage.lost = gone});
}
