/* An exposure's owner, a model's group, or `meta.owner`. */
#include "agents/reviewer/rules.h"

static const char *owner_of(struct arena *arena, const struct dbt_node *node)
{
    const cJSON *noted = json_get(node->meta, "owner");
    strings parts = {0};
    if (node->owner)
        vec_push(arena, &parts, node->owner);
    if (noted)
        vec_push(arena, &parts,
                 cJSON_IsString(noted) ? noted->valuestring : json_print(arena, noted));
    if (node->group)
        vec_push(arena, &parts, arena_printf(arena, "group %s", node->group));
    return parts.count ? strings_join(arena, &parts, ", ") : NULL;
}

void rule_owner(struct review *review, struct pair *pair)
{
    struct arena *arena = review->arena;
    if (!pair_is_whole(pair) || pair->node[HEAD]->kind == DBT_TEST ||
        node_is_broken(pair->node[HEAD]))
        return;
    const char *owners[2] = {owner_of(arena, pair->node[BASE]), owner_of(arena, pair->node[HEAD])};
    /* Naming a first owner is documentation. */
    if (owners[BASE] && !text_equal(owners[BASE], owners[HEAD]))
        verdict_give(review, pair,
                     (struct verdict){RULE_OWNER_CHANGED, SEVERITY_LOW,
                                      .message = arena_printf(arena, "its owner changed: %s",
                                                              change_text(arena, owners))});
}
