/* Who may ref a model, and who may select from it. Those who lose it are not in this manifest. */
#include "agents/reviewer/rules.h"

static int openness(const struct dbt_node *node)
{
    return text_equal(node->access, "public") ? 2 : text_equal(node->access, "private") ? 0 : 1;
}

static bool revokes(struct arena *arena, const struct pair *pair)
{
    const cJSON *kept = json_get(dbt_node_config(arena, pair->node[HEAD]), "grants");
    json_each (privilege, json_get(dbt_node_config(arena, pair->node[BASE]), "grants")) {
        strings old = json_strings(arena, privilege);
        strings new = json_strings(arena, json_get(kept, privilege->string));
        vec_each (grantee, &old)
            if (!strings_has_nocase(&new, grantee))
                return true;
    }
    return false;
}

void rule_access(struct review *review, struct pair *pair)
{
    struct arena *arena = review->arena;
    if (!pair_is_whole(pair) || node_is_broken(pair->node[HEAD]))
        return;
    const char *values[2] = {pair->node[BASE]->access, pair->node[HEAD]->access};
    int widening = openness(pair->node[HEAD]) - openness(pair->node[BASE]);
    if (widening)
        verdict_give(review, pair,
                     (struct verdict){
                         RULE_ACCESS_CHANGED, widening < 0 ? SEVERITY_MEDIUM : SEVERITY_LOW,
                         arena_printf(arena, "its access changed: %s", change_text(arena, values)),
                         .hint = widening < 0 ? "Refs from elsewhere may stop resolving."
                                              : "Others may now come to depend on it."});
    if (pair_setting_changed(values, arena, pair, "grants"))
        verdict_give(review, pair,
                     (struct verdict){RULE_GRANTS_CHANGED,
                                      revokes(arena, pair) ? SEVERITY_MEDIUM : SEVERITY_LOW,
                                      .message = arena_printf(arena, "its grants changed: %s",
                                                              change_text(arena, values))});
}
