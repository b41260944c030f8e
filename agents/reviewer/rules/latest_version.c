/* A new latest_version moves every ref() that names no version, with no edit to its reader. */
#include "agents/reviewer/rules.h"

void rule_latest_version(struct review *review, struct pair *pair)
{
    const struct dbt_node *head = pair->node[HEAD];
    if (!head || !head->version || !head->is_latest_version)
        return;
    const struct dbt_node *former =
        manifest_by_name(review->manifest[BASE],
                         arena_printf(review->arena, "%s.%s", head->package, head->bare_name));
    if (former && former != pair->node[BASE])
        verdict_give(review, pair,
                     (struct verdict){RULE_LATEST_VERSION_CHANGED, SEVERITY_MEDIUM,
                                      arena_printf(review->arena,
                                                   "it takes the place of %s as the latest version",
                                                   former->name),
                                      "Pin the readers that are not ready with `v=`.",
                                      .damage.rows = true});
}
