#include "agents/tools/tools.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/llm/schema.h"

extern const struct tool tool_list_tables, tool_check_model_schema, tool_audit_model_sources,
    tool_verify_model_values, tool_query_database, tool_map_columns;

const struct tool *const tools[] = {
    &tool_list_tables,
    &tool_check_model_schema,
    &tool_audit_model_sources,
    &tool_verify_model_values,
    &tool_query_database,
    &tool_map_columns,
    NULL,
};

static const struct tool *tool_find(const char *name)
{
    for (const struct tool *const *tool = tools; *tool; tool++)
        if (text_equal((*tool)->name, name))
            return *tool;
    return NULL;
}

cJSON *tool_call(struct error *err, struct arena *arena, struct workspace *workspace,
                 const char *name, const cJSON *arguments)
{
    const struct tool *tool = tool_find(name);
    if (!tool) {
        error_set(err, "there is no tool \"%s\"", name);
        return NULL;
    }
    const cJSON *schema = json_parse(err, arena, tool->schema, strlen(tool->schema));
    if (!schema || schema_check(err, schema, arguments) < 0 || !workspace_catalog(err, workspace))
        return NULL;
    cJSON *result = json_object(arena);
    struct subject *subject = NULL;
    const char *model = json_text(arguments, "model_name");
    if (model) {
        const struct dbt_node *node =
            manifest_require_model(err, arena, workspace->manifest, model);
        if (!node || !(subject = subject_open(err, arena, workspace, node)))
            return NULL;
        json_put_text(result, "model", node->name);
    }
    return tool->run(result, err, arena, workspace, subject, arguments) < 0 ? NULL : result;
}

int tool_worker_run(struct error *err, struct workspace *workspace)
{
    const cJSON *result =
        tool_call(err, workspace->arena, workspace, json_text_or(workspace->job, "tool", ""),
                  json_get(workspace->job, "arguments"));
    return result ? workspace_emit(err, workspace, result) : -1;
}
