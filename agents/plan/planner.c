/* Reads the job, and writes the plan. */
#include "agents/plan/steps.h"

static struct step *step_by_id(const struct planner *planner, const char *id)
{
    const struct dbt_node *node = id ? manifest_by_id(planner->workspace->manifest, id) : NULL;
    return node ? step_of(planner, node) : NEW(planner->arena, struct step);
}

static void read_job(struct planner *planner, const cJSON *job)
{
    planner->purpose = (enum plan_purpose)json_int(job, "purpose", PLAN_CATCH_UP);
    planner->full_refresh = json_true(job, "full_refresh");
    json_each (wish, json_get(job, "wishes")) {
        struct step *step = step_by_id(planner, json_text(wish, "id"));
        step->is_wish = true;
        step->source = json_text(wish, "source");
        step->source_code = json_text(wish, "code");
        step->was_compiled = json_true(wish, "was_compiled");
    }
    json_each (entry, json_get(job, "kept_out"))
        step_by_id(planner, json_text(entry, "id"))->objection = json_text(entry, "reason");
    json_each (id, json_get(job, "edited"))
        step_by_id(planner, cJSON_GetStringValue(id))->is_edited = true;
    json_each (id, json_get(job, "created"))
        step_by_id(planner, cJSON_GetStringValue(id))->is_created = true;
}

static void write_step(cJSON *plan, struct planner *planner, struct step *step)
{
    if (step->needs_compiling)
        json_put_text(json_list(plan, "compile"), NULL, step->node->id);
    if (!step->is_needed)
        return;
    const char *list = step->is_built ? "builds" : step->is_wish ? "withheld" : "left_stale";
    cJSON *entry = json_put_object(json_list(plan, list), NULL);
    json_put_text(entry, "id", step->node->id);
    if (step->is_built)
        json_put_bool(entry, "anew", step_needs_full_refresh(planner, step));
    else
        json_put_text(entry, "reason", step->objection);
}

int planner_run(struct error *err, struct workspace *workspace)
{
    if (!workspace_catalog(err, workspace))
        return -1;
    const dbt_nodes *nodes = &workspace->manifest->nodes;
    struct planner planner = {.arena = workspace->arena,
                              .workspace = workspace,
                              .steps = NEW_ARRAY(workspace->arena, struct step, nodes->count),
                              .count = nodes->count};
    vec_each (node, nodes)
        *step_of(&planner, node) =
            (struct step){.node = node, .relation = workspace_relation(workspace, node)};
    read_job(&planner, workspace->job);
    steps_settle(&planner);
    cJSON *plan = json_object(planner.arena);
    for (size_t i = 0; i < planner.count; i++)
        write_step(plan, &planner, &planner.steps[i]);
    return workspace_emit(err, workspace, plan);
}
