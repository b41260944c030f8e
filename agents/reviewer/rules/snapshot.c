/* A snapshot matches new rows to its history by these settings, and history cannot be rebuilt. */
#include "agents/reviewer/rules.h"

void rule_snapshot(struct review *review, struct pair *pair)
{
    static const struct {
        const char *key, *rule;
        enum severity severity;
    } settings[] = {
        {"unique_key", "snapshot-key-changed", SEVERITY_HIGH},
        {"strategy", "snapshot-strategy-changed", SEVERITY_HIGH},
        {"updated_at", "snapshot-strategy-changed", SEVERITY_MEDIUM},
        {"check_cols", "snapshot-strategy-changed", SEVERITY_MEDIUM},
        {"hard_deletes", "snapshot-strategy-changed", SEVERITY_MEDIUM},
        {"invalidate_hard_deletes", "snapshot-strategy-changed", SEVERITY_MEDIUM},
        {"dbt_valid_to_current", "snapshot-strategy-changed", SEVERITY_MEDIUM},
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
