/* The name that each finding bears, in reports and in policies. */
#pragma once

#define RULE_IDS(X)                                                                                \
    X(RULE_ACCESS_CHANGED, "access-changed")                                                       \
    X(RULE_COLUMN_ADDED, "column-added")                                                           \
    X(RULE_COLUMN_CHANGED, "column-changed")                                                       \
    X(RULE_COLUMN_REMOVED, "column-removed")                                                       \
    X(RULE_COLUMN_RENAMED, "column-renamed")                                                       \
    X(RULE_COLUMNS_REORDERED, "columns-reordered")                                                 \
    X(RULE_CONTRACT_COLUMN_REMOVED, "contract-column-removed")                                     \
    X(RULE_CONTRACT_LIFTED, "contract-lifted")                                                     \
    X(RULE_CONTRACT_LOOSENED, "contract-loosened")                                                 \
    X(RULE_CONTRACT_NOT_KEPT, "contract-not-kept")                                                 \
    X(RULE_DISTINCT_CHANGED, "distinct-changed")                                                   \
    X(RULE_DOES_NOT_COMPILE, "does-not-compile")                                                   \
    X(RULE_EXPOSURE_REMOVED, "exposure-removed")                                                   \
    X(RULE_FILTER_CHANGED, "filter-changed")                                                       \
    X(RULE_GRAIN_CHANGED, "grain-changed")                                                         \
    X(RULE_GRANTS_CHANGED, "grants-changed")                                                       \
    X(RULE_HOOK_CHANGED, "hook-changed")                                                           \
    X(RULE_INCREMENTAL_FILTER_CHANGED, "incremental-filter-changed")                               \
    X(RULE_INCREMENTAL_KEY_CHANGED, "incremental-key-changed")                                     \
    X(RULE_INCREMENTAL_NEEDS_REFRESH, "incremental-needs-refresh")                                 \
    X(RULE_INCREMENTAL_STRATEGY_CHANGED, "incremental-strategy-changed")                           \
    X(RULE_INPUT_CHANGED, "input-changed")                                                         \
    X(RULE_JOIN_CHANGED, "join-changed")                                                           \
    X(RULE_KEY_TEST_REMOVED, "key-test-removed")                                                   \
    X(RULE_KEY_TEST_WEAKENED, "key-test-weakened")                                                 \
    X(RULE_LATEST_VERSION_CHANGED, "latest-version-changed")                                       \
    X(RULE_LLM_CONCERN, "llm-concern")                                                             \
    X(RULE_MATERIALIZATION_CHANGED, "materialization-changed")                                     \
    X(RULE_MODEL_REMOVED, "model-removed")                                                         \
    X(RULE_MODEL_RENAMED, "model-renamed")                                                         \
    X(RULE_NODE_ADDED, "node-added")                                                               \
    X(RULE_OWNER_CHANGED, "owner-changed")                                                         \
    X(RULE_PII_MARK_REMOVED, "pii-mark-removed")                                                   \
    X(RULE_PII_UNTAGGED, "pii-untagged")                                                           \
    X(RULE_REFACTOR_CHANGES_DATA, "refactor-changes-data")                                         \
    X(RULE_RELATION_MOVED, "relation-moved")                                                       \
    X(RULE_SEED_ROWS_ADDED, "seed-rows-added")                                                     \
    X(RULE_SEED_ROWS_CHANGED, "seed-rows-changed")                                                 \
    X(RULE_SETTING_CHANGED, "setting-changed")                                                     \
    X(RULE_SNAPSHOT_KEY_CHANGED, "snapshot-key-changed")                                           \
    X(RULE_SNAPSHOT_STRATEGY_CHANGED, "snapshot-strategy-changed")                                 \
    X(RULE_SOURCE_COLUMN_REMOVED, "source-column-removed")                                         \
    X(RULE_SOURCE_MOVED, "source-moved")                                                           \
    X(RULE_SOURCE_REMOVED, "source-removed")                                                       \
    X(RULE_SQL_INVALID, "sql-invalid")                                                             \
    X(RULE_TEST_REMOVED, "test-removed")                                                           \
    X(RULE_TEST_WEAKENED, "test-weakened")                                                         \
    X(RULE_TYPE_CHANGED, "type-changed")                                                           \
    X(RULE_TYPE_NARROWED, "type-narrowed")                                                         \
    X(RULE_TYPE_WIDENED, "type-widened")                                                           \
    X(RULE_UNREADABLE_CHANGE, "unreadable-change")

#define RULE_ENUMERATOR(id, name) id,
enum rule_id { RULE_IDS(RULE_ENUMERATOR) RULE_COUNT };

extern const char *const rule_names[RULE_COUNT];
