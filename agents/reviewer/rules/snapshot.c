/* A snapshot matches new rows to its history by these settings, and history cannot be rebuilt. */
#include "agents/reviewer/rules.h"

void rule_snapshot(struct review *review, struct pair *pair)
{
    static const struct {
        const char *key;
        enum rule_id rule;
        enum severity severity;
    } settings[] = {
        {"unique_key", RULE_SNAPSHOT_KEY_CHANGED, SEVERITY_HIGH},
        {"strategy", RULE_SNAPSHOT_STRATEGY_CHANGED, SEVERITY_HIGH},
        {"updated_at", RULE_SNAPSHOT_STRATEGY_CHANGED, SEVERITY_MEDIUM},
        {"check_cols", RULE_SNAPSHOT_STRATEGY_CHANGED, SEVERITY_MEDIUM},
        {"hard_deletes", RULE_SNAPSHOT_STRATEGY_CHANGED, SEVERITY_MEDIUM},
        {"invalidate_hard_deletes", RULE_SNAPSHOT_STRATEGY_CHANGED, SEVERITY_MEDIUM},
        {"dbt_valid_to_current", RULE_SNAPSHOT_STRATEGY_CHANGED, SEVERITY_MEDIUM},
    };
    const char *values[2];
    for (size_t i = 0; i < COUNT_OF(settings) && pair_node(pair)->kind == DBT_SNAPSHOT; i++)
        if (pair_setting_changed(values, review->arena, pair, settings[i].key))
            verdict_give(
                review, pair,
                (struct verdict){settings[i].rule, settings[i].severity,
                                 arena_printf(review->arena, "its %s changed: %s", settings[i].key,
                                              change_text(review->arena, values)),
                                 "Copy the snapshot's table before its next run.",
                                 .damage.rows = true});
}
