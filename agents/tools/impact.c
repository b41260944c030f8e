#include "agents/tools/impact.h"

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
