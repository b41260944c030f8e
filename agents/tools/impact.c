#include "agents/tools/impact.h"

#include "agents/facts/columns.h"
#include "agents/reviewer/reviewer.h"

int impact_run(struct error *err, struct workspace *workspace)
{
    cJSON *result = json_object(workspace->arena);
    vec_each (model, &workspace->models) {
        strings names = review_impact(
            workspace->arena, workspace->db, workspace->dir, workspace->manifest, model,
            json_text(workspace->job, "compiled_before"), model->compiled_code);
        json_put_strings(result, "impacted", &names);
    }
    return workspace_emit(err, workspace, result);
}

static void put_origins(cJSON *entry, struct workspace *workspace, struct node_column column)
{
    struct output *output = column.node && column.node->kind == DBT_MODEL
                                ? node_column_output(workspace, column)
                                : NULL;
    if (!output)
        return;
    struct lineage lineage = lineage_of_output(workspace->arena, output);
    bool regrouped = output->query->aggregates || output->query->distinct;
    vec_each (field, &lineage.fields)
        regrouped |= field->source->owner->aggregates || field->source->owner->distinct;
    json_put_bool(entry, "regrouped", regrouped);
    node_columns origins = lineage_origins(workspace->arena, workspace, &lineage);
    vec_each (origin, &origins) {
        cJSON *item = json_put_object(json_list(entry, "origins"), NULL);
        json_put_text(item, "id", origin.node->id);
        json_put_text(item, "name", origin.name);
    }
}

int origins_run(struct error *err, struct workspace *workspace)
{
    if (!workspace_catalog(err, workspace))
        return -1;
    struct arena *arena = workspace->arena;
    cJSON *graph = json_object(arena);
    struct map seen = {0};
    VEC(const cJSON *) lists = {0};
    vec_push(arena, &lists, json_get(workspace->job, "columns"));
    vec_each (list, &lists) {
        json_each (column, list) {
            const char *id = json_text_or(column, "id", ""),
                       *name = json_text_or(column, "name", "");
            const char *place = arena_printf(arena, "%s %s", id, name);
            if (!map_add_once(arena, &seen, place))
                continue;
            cJSON *entry = cJSON_AddObjectToObject(graph, place);
            put_origins(entry, workspace,
                        (struct node_column){manifest_by_id(workspace->manifest, id), name});
            vec_push(arena, &lists, json_get(entry, "origins"));
        }
    }
    return workspace_emit(err, workspace, graph);
}
