/* Between a table and a view only the cost changes. Other moves change what is stored. */
#include "agents/reviewer/rules.h"

void rule_materialization(struct review *review, struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    if (!base || !head || head->kind != DBT_MODEL || node_is_broken(head) ||
        text_equal(base->materialized, head->materialized))
        return;
    struct verdict verdict = {RULE_MATERIALIZATION_CHANGED, SEVERITY_MEDIUM,
                              .message = arena_printf(review->arena, "it goes from %s to %s",
                                                      base->materialized, head->materialized)};
    if (dbt_node_is(head, "ephemeral")) {
        verdict.damage.relation = true;
        verdict.hint = "dbt stops building its relation, and leaves the old one to go stale.";
    } else if (dbt_node_is(base, "incremental")) {
        verdict.hint =
            "The next run replaces it, and loses the rows that its parents no longer hold.";
    } else if (dbt_node_is(head, "incremental")) {
        verdict.hint = "Later runs keep old rows. Check its unique_key and its incremental filter.";
    } else {
        verdict.severity = SEVERITY_LOW;
    }
    verdict_give(review, pair, verdict);
}
