#include "agents/tools/tools.h"

enum { TABLE_LIMIT = 500 };

static int run(cJSON *result, struct error *err, struct arena *arena, struct workspace *workspace,
               struct subject *subject, const cJSON *arguments)
{
    (void)err, (void)arena, (void)subject, (void)arguments;
    cJSON *tables = json_put_array(result, "tables");
    int64_t count = 0;
    vec_each (node, &workspace->manifest->nodes) {
        if (!dbt_node_has_relation(node) || count++ >= TABLE_LIMIT)
            continue;
        const struct relation *relation = workspace_relation(workspace, node);
        cJSON *table = json_put_object(tables, NULL);
        json_put_text(table, "name", node->name);
        json_put_text(table, "relation", node->relation_name);
        json_put_text(table, "kind", node->materialized);
        json_put_bool(table, "exists", relation != NULL);
        if (relation)
            json_put_int(table, "columns", (int64_t)relation->columns.count);
    }
    if (count > TABLE_LIMIT)
        json_put_int(result, "left_out", count - TABLE_LIMIT);
    return 0;
}

const struct tool tool_list_tables = {
    .name = "list_tables",
    .description = "List the project's models, seeds and sources, with the relation name to use "
                   "in SQL and whether each has been built.",
    .schema = "{\"type\":\"object\",\"additionalProperties\":false,\"properties\":{}}",
    .run = run,
};
