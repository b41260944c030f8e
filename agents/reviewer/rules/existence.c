/* A model, seed, snapshot, source or exposure that is added, renamed, disabled or removed. */
#include "agents/reviewer/rules.h"

static const char *kind_name(const struct dbt_node *node)
{
    static const char *const names[] = {[DBT_MODEL] = "model",
                                        [DBT_SEED] = "seed",
                                        [DBT_SNAPSHOT] = "snapshot",
                                        [DBT_SOURCE] = "source"};
    return names[node->kind];
}

/* Whether something that dbt does not rebuild reads it under its old name. */
static enum severity promise_of(const struct dbt_node *node)
{
    return text_equal(node->access, "public") || node->contract_enforced    ? SEVERITY_HIGH
           : node->kind == DBT_SNAPSHOT || dbt_node_is(node, "incremental") ? SEVERITY_MEDIUM
                                                                            : SEVERITY_LOW;
}

static void removed(struct review *review, struct pair *pair)
{
    const struct dbt_node *node = pair->node[BASE];
    verdict_give(review, pair,
                 (struct verdict){
                     .rule = node->kind == DBT_SOURCE ? RULE_SOURCE_REMOVED : RULE_MODEL_REMOVED,
                     .severity = promise_of(node),
                     .message = arena_printf(review->arena, "the %s is %s", kind_name(node),
                                             node_is_disabled(review, node) ? "disabled" : "gone"),
                     .hint = "Move its readers first, those outside this project too.",
                     .reach = reach_of_removal(review, pair)});
}

static void renamed(struct review *review, struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    struct verdict verdict = {
        .rule = RULE_MODEL_RENAMED,
        .severity = SEVERITY_LOW,
        .message = arena_printf(review->arena, "the model %s is now %s", base->name, head->name),
        .hint = "Update every ref, and keep the old table's name with `alias` if others query it.",
        .reach = reach_of_removal(review, pair)};
    if (!text_equal(base->bare_name, head->bare_name) || !text_equal(base->alias, head->alias))
        verdict.severity = promise_of(base);
    if (!verdict.reach.nodes.count && !text_equal(base->alias, head->alias)) {
        vec_each (child, &head->children)
            verdict.damage.relation |= child->kind == DBT_EXPOSURE;
        if (verdict.damage.relation && verdict.severity == SEVERITY_LOW)
            verdict.severity = SEVERITY_MEDIUM;
    }
    verdict_give(review, pair, verdict);
}

void rule_existence(struct review *review, struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    if (!head && base->kind == DBT_EXPOSURE)
        verdict_give(review, pair,
                     (struct verdict){.rule = RULE_EXPOSURE_REMOVED,
                                      .severity = SEVERITY_LOW,
                                      .message = "the exposure is gone"});
    if (pair_node(pair)->kind > DBT_SOURCE)
        return;
    if (!head)
        removed(review, pair);
    else if (!base)
        verdict_give(
            review, pair,
            (struct verdict){.rule = RULE_NODE_ADDED,
                             .message = arena_printf(review->arena, "a new %s", kind_name(head))});
    else if (!text_equal(base->id, head->id))
        renamed(review, pair);
}
