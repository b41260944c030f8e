#include "lib/dbt/strategy.h"

#include "lib/base/text.h"

static const char *default_strategy(const char *adapter)
{
    static const struct {
        const char *adapter, *strategy;
    } defaults[] = {{"trino", "append"},     {"spark", "append"},    {"athena", "insert_overwrite"},
                    {"databricks", "merge"}, {"snowflake", "merge"}, {"bigquery", "merge"}};
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        if (text_equal(defaults[i].adapter, adapter))
            return defaults[i].strategy;
    return NULL;
}

const char *dbt_node_strategy(struct arena *arena, const struct dbt_node *node)
{
    const char *strategy = json_text(dbt_node_config(arena, node), "incremental_strategy");
    return strategy && !text_equal(strategy, "default") ? strategy
                                                        : default_strategy(node->manifest->adapter);
}

const char *dbt_replacing_strategy(const struct manifest *manifest)
{
    return default_strategy(manifest->adapter) ? "merge" : "delete+insert";
}
