/* Settings that no other rule reads. A hook runs any SQL that it likes, so it needs a person. */
#include "agents/reviewer/rules.h"

static bool is_read_elsewhere(const struct dbt_node *node, const char *key)
{
    return TEXT_IS_ANY(key, "tags", "meta", "docs", "persist_docs", "enabled", "materialized",
                       "database", "schema", "alias", "access", "group", "grants", "contract",
                       "column_types", "packages", "unique_key", "incremental_strategy",
                       "incremental_predicates", "merge_update_columns", "merge_exclude_columns",
                       "event_time", "batch_size", "lookback", "begin") ||
           (node->kind == DBT_SNAPSHOT && !text_ends_with(key, "hook"));
}

static const char *hooks_of(struct arena *arena, const cJSON *config, const char *key)
{
    strings statements = {0};
    json_each (hook, json_get(config, key))
        vec_push(arena, &statements, text_one_line(arena, json_text_or(hook, "sql", "")));
    return strings_join(arena, &statements, "; ");
}

void rule_settings(struct review *review, struct pair *pair)
{
    struct arena *arena = review->arena;
    if (!pair_is_whole(pair) || pair->node[HEAD]->kind > DBT_SNAPSHOT ||
        node_is_broken(pair->node[HEAD]) ||
        text_equal(pair->node[BASE]->config_text, pair->node[HEAD]->config_text))
        return;
    const cJSON *configs[2];
    strings keys = {0};
    for (enum side side = BASE; side <= HEAD; side++) {
        configs[side] = dbt_node_config(arena, pair->node[side]);
        json_each (setting, configs[side])
            strings_add_once(arena, &keys, setting->string);
    }
    vec_each (key, &keys) {
        const char *values[2];
        bool is_hook = text_ends_with(key, "-hook");
        if (is_read_elsewhere(pair->node[HEAD], key))
            continue;
        for (enum side side = BASE; side <= HEAD; side++)
            values[side] = is_hook ? hooks_of(arena, configs[side], key)
                                   : node_setting(arena, pair->node[side], key);
        if (!text_equal_nocase(values[BASE], values[HEAD]))
            verdict_give(review, pair,
                         (struct verdict){is_hook ? RULE_HOOK_CHANGED : RULE_SETTING_CHANGED,
                                          is_hook ? SEVERITY_MEDIUM : SEVERITY_LOW,
                                          .message = arena_printf(arena, "its %s changed: %s", key,
                                                                  change_text(arena, values))});
    }
}
