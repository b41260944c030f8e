/* A new database, schema or alias. ref() follows it; nothing outside dbt does. */
#include "agents/reviewer/rules.h"

static bool naming_macro_changed(const struct review *review, const char *name)
{
    const struct dbt_macro *old = manifest_macro(review->manifest[BASE], name);
    const struct dbt_macro *new = manifest_macro(review->manifest[HEAD], name);
    return !old != !new || (old && (old->is_root || new->is_root) && old->digest != new->digest);
}

/* Two manifests of different targets differ in every schema, and that is no change. */
static bool is_moved_by_project(struct review *review, const struct pair *pair)
{
    static const char *const keys[] = {"database", "schema", "alias", "target_schema",
                                       "target_database"};
    const char *values[2];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (pair_setting_changed(values, review->arena, pair, keys[i]) ||
            naming_macro_changed(review, arena_printf(review->arena, "generate_%s_name", keys[i])))
            return true;
    return !text_equal(pair->node[BASE]->alias, pair->node[HEAD]->alias) ||
           !text_equal(pair->node[BASE]->path, pair->node[HEAD]->path);
}

void rule_relation(struct review *review, struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    if (!base || !head || !dbt_node_has_relation(base) || !dbt_node_has_relation(head) ||
        node_is_broken(head) || !text_equal(base->id, head->id) ||
        text_equal_nocase(base->relation_name, head->relation_name))
        return;
    const char *message = arena_printf(review->arena, "its relation moves from %s to %s",
                                       base->relation_name, head->relation_name);
    if (head->kind == DBT_SOURCE)
        verdict_give(review, pair,
                     (struct verdict){RULE_SOURCE_MOVED, SEVERITY_MEDIUM, message,
                                      "Its readers now get another table's rows.",
                                      .damage.rows = true});
    else if (is_moved_by_project(review, pair))
        verdict_give(review, pair,
                     (struct verdict){RULE_RELATION_MOVED, SEVERITY_MEDIUM, message,
                                      "Queries from outside dbt keep reading the old one.",
                                      .damage.relation = true});
}
