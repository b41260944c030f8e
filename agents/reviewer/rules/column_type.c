/* A cast or a declared type that changes. A wider type keeps every value, so it reaches nothing. */
#include <string.h>

#include "agents/reviewer/rules.h"
#include "agents/reviewer/types.h"

static void report(struct review *review, struct pair *pair, const char *column,
                   struct type_change change, bool is_binding)
{
    static const enum rule_id rules[] = {[RETYPED_WIDER] = RULE_TYPE_WIDENED,
                                         [RETYPED_OTHERWISE] = RULE_TYPE_CHANGED,
                                         [RETYPED_NARROWER] = RULE_TYPE_NARROWED};
    struct arena *arena = review->arena;
    if (change.kind == RETYPED_NOT)
        return;
    struct verdict verdict = {.rule = rules[change.kind], .severity = SEVERITY_LOW};
    verdict.message =
        arena_printf(arena, "%s goes from %s to %s",
                     column ? arena_printf(arena, "%s %s",
                                           is_binding ? "column" : "the declared type of", column)
                            : "a value that decides its rows",
                     change.from ? change.from : "its upstream type",
                     change.to ? change.to : "its upstream type");
    if (column)
        vec_push(arena, &verdict.columns, column);
    if (change.kind != RETYPED_WIDER && is_binding) {
        verdict.severity =
            column && pair->node[BASE]->contract_enforced ? SEVERITY_HIGH : SEVERITY_MEDIUM;
        verdict.hint = "Values may be cut, rounded or refused.";
        verdict.damage = (struct damage){.rows = !column, .values = verdict.columns};
    }
    verdict_give(review, pair, verdict);
}

static struct type_change declared_change(const struct pair *pair, const char *name)
{
    const struct dbt_column *old = dbt_node_column(pair->node[BASE], name);
    const struct dbt_column *new = dbt_node_column(pair->node[HEAD], name);
    return old && new && old->data_type &&new->data_type
               ? type_compare(old->data_type, new->data_type)
               : (struct type_change){0};
}

static const char *without_size(struct arena *arena, const char *type)
{
    return arena_strndup(arena, type, strcspn(type, "("));
}

/* dbt holds the SQL to the contract's type, though not to its size. */
static void check_contract(struct review *review, struct pair *pair, const struct kept_column *kept)
{
    struct arena *arena = review->arena;
    const struct dbt_column *declared = dbt_node_column(pair->node[HEAD], kept->name);
    const char *type = kept->term[HEAD].type;
    if (!pair->node[HEAD]->contract_enforced || !declared || !declared->data_type || !type ||
        text_equal(type, kept->term[BASE].type) ||
        !type_compare(without_size(arena, type), without_size(arena, declared->data_type)).kind)
        return;
    verdict_give(
        review, pair,
        (struct verdict){RULE_CONTRACT_NOT_KEPT, SEVERITY_HIGH,
                         arena_printf(arena, "the SQL makes %s %s, and the contract says %s",
                                      kept->name, type, declared->data_type),
                         .hint = "dbt will refuse to build it until the two agree."});
}

static struct type_change facts_change(const facts *before, const facts *after)
{
    struct type_change worst = {0};
    vec_each (old, before) {
        vec_each (new, after) {
            if (old->value != new->value || old->place != new->place)
                continue;
            struct type_change change = casts_compare(&old->casts, &new->casts);
            worst = change.kind > worst.kind ? change : worst;
        }
    }
    return worst.kind == RETYPED_WIDER ? (struct type_change){0} : worst;
}

static struct type_change column_change(const struct pair *pair, const struct kept_column *kept)
{
    const struct term *old = &kept->term[BASE], *new = &kept->term[HEAD];
    if (pair->node[HEAD]->kind == DBT_SEED)
        return text_equal(pair->node[BASE]->config_text, pair->node[HEAD]->config_text)
                   ? (struct type_change){0}
                   : type_compare(old->type, new->type);
    if (old->value != new->value)
        return (struct type_change){0};
    struct type_change own = casts_compare(&old->casts, &new->casts);
    return own.kind ? own : facts_change(&old->lookups, &new->lookups);
}

/* Gives the columns that it reported. */
static strings compare_casts(struct review *review, struct pair *pair)
{
    strings reported = {0};
    const struct shape *shapes[2];
    if (!shapes_to_compare(shapes, review, pair))
        return reported;
    kept_columns kept = columns_kept(review, shapes);
    vec_each (column, &kept) {
        struct type_change change = column_change(pair, &column);
        if (!change.kind)
            continue;
        struct type_change declared = declared_change(pair, column.name);
        bool is_promised = pair->node[HEAD]->contract_enforced && declared.kind;
        report(review, pair, column.name, is_promised ? declared : change, true);
        check_contract(review, pair, &column);
        vec_push(review->arena, &reported, column.name);
    }
    report(review, pair, NULL, facts_change(&shapes[BASE]->facts, &shapes[HEAD]->facts), true);
    return reported;
}

void rule_column_type(struct review *review, struct pair *pair)
{
    if (!pair_is_whole(pair))
        return;
    const struct dbt_node *head = pair->node[HEAD];
    strings reported = compare_casts(review, pair);
    vec_each (column, &head->columns)
        if (!strings_has_nocase(&reported, column.name))
            report(review, pair, column.name, declared_change(pair, column.name),
                   head->kind == DBT_SOURCE ||
                       (head->contract_enforced && pair->node[BASE]->contract_enforced));
}
