/* An enforced contract that is lifted, promises less, or no longer matches its SQL. */
#include "agents/reviewer/rules.h"

static void report(struct review *review, struct pair *pair, struct verdict verdict,
                   const char *lead)
{
    if (!verdict.columns.count)
        return;
    verdict.message = arena_printf(review->arena, "%s %s", lead,
                                   columns_in_brief(review->arena, &verdict.columns));
    verdict_give(review, pair, verdict);
}

static void compare_promises(struct review *review, struct pair *pair)
{
    const char *hint = "Put this change in a new version of the model.";
    struct verdict removed = {RULE_CONTRACT_COLUMN_REMOVED, SEVERITY_HIGH, .hint = hint};
    struct verdict loosened = {RULE_CONTRACT_LOOSENED, SEVERITY_MEDIUM, .hint = hint};
    vec_each (old, &pair->node[BASE]->columns) {
        const struct dbt_column *new = dbt_node_column(pair->node[HEAD], old.name);
        if (!new)
            vec_push(review->arena, &removed.columns, old.name);
        else if (old.not_null && !new->not_null)
            vec_push(review->arena, &loosened.columns, old.name);
    }
    removed.damage.lost = removed.columns;
    report(review, pair, removed, "the contract no longer has");
    report(review, pair, loosened, "the contract now allows NULL in");
    vec_each (constraint, &pair->node[BASE]->constraints)
        if ((text_starts_with(constraint, "check") ||
             text_starts_with(constraint, "foreign_key")) &&
            !strings_has_nocase(&pair->node[HEAD]->constraints, constraint))
            verdict_give(
                review, pair,
                (struct verdict){
                    RULE_CONTRACT_LOOSENED, SEVERITY_MEDIUM,
                    arena_printf(review->arena, "the contract no longer has `%s`", constraint),
                    .hint = hint});
}

static bool declares_the_same(const struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    vec_each (column, &head->columns)
        if (!dbt_node_column(base, column.name))
            return false;
    return base->contract_enforced && base->columns.count == head->columns.count;
}

static void compare_with_sql(struct review *review, struct pair *pair)
{
    const struct dbt_node *node = pair->node[HEAD];
    const struct shape *shape = shape_of(review, pair, HEAD);
    struct verdict extra = {RULE_CONTRACT_NOT_KEPT, SEVERITY_HIGH,
                            .hint = "dbt will refuse to build it until the SQL and the YML agree."};
    struct verdict missing = extra;
    vec_each (column, &shape->columns)
        if (!dbt_node_column(node, column.name))
            vec_push(review->arena, &extra.columns, column.name);
    vec_each (column, &node->columns)
        if (!shape_column(shape, column.name) && !shape_may_have(shape, column.name))
            vec_push(review->arena, &missing.columns, column.name);
    report(review, pair, extra, "the contract lacks the SQL's");
    report(review, pair, missing, "the SQL lacks the contract's");
}

void rule_contract(struct review *review, struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    if (!head)
        return;
    if (base && base->contract_enforced && head->contract_enforced)
        compare_promises(review, pair);
    else if (base && base->contract_enforced)
        verdict_give(review, pair,
                     (struct verdict){RULE_CONTRACT_LIFTED, SEVERITY_MEDIUM,
                                      .message = "its contract is no longer enforced"});
    if (head->contract_enforced &&
        (!base || pair_code_changed(review, pair) || !declares_the_same(pair)))
        compare_with_sql(review, pair);
}
