#include "agents/tools/censor.h"

#include "agents/privacy/privacy.h"

struct censor {
    struct arena *arena;
    struct workspace *workspace;
    struct privacy *privacy;
};

static void mask_error(struct censor censor, const struct dbt_node *node, cJSON *object,
                       const char *key)
{
    const char *text = arena_strdup(censor.arena, json_text(object, key));
    if (text)
        json_put_text(object, key, privacy_mask_error(censor.privacy, censor.arena, node, text));
}

static int mask_result(struct error *err, struct censor censor, cJSON *result)
{
    const struct dbt_node *node = manifest_require_model(
        err, censor.arena, censor.workspace->manifest, json_text_or(result, "model", ""));
    struct subject *subject = node ? subject_open(err, censor.arena, censor.workspace, node) : NULL;
    if (!subject)
        return -1;
    json_each (finding, json_get(result, "findings")) {
        json_put_text(finding, "check", json_text(result, "check"));
        mask_error(censor, node, finding, "detail");
        privacy_mask_finding(censor.privacy, subject, finding);
    }
    return 0;
}

/* The client's condition may read any table, and an error may quote its values. */
static int mask_trace(struct error *err, struct censor censor, const struct dbt_node *node,
                      cJSON *trace)
{
    struct subject *subject = subject_open(err, censor.arena, censor.workspace, node);
    if (!subject)
        return -1;
    mask_error(censor, NULL, trace, "error");
    json_each (step, json_get(trace, "steps"))
        mask_error(censor, NULL, step, "error");
    privacy_mask_trace(censor.privacy, subject, json_text(censor.workspace->job, "where"), trace);
    return 0;
}

int censor_run(struct error *err, struct workspace *workspace)
{
    if (!workspace_catalog(err, workspace))
        return -1;
    struct censor censor = {workspace->arena, workspace, privacy_open(workspace->arena, workspace)};
    cJSON *shown = json_get(workspace->job, "shown");
    if (!privacy_applies(censor.privacy))
        return workspace_emit(err, workspace, shown);
    if (workspace->models.count && mask_trace(err, censor, workspace->models.items[0], shown) < 0)
        return -1;
    json_each (result, json_get(shown, "results"))
        if (mask_result(err, censor, result) < 0)
            return -1;
    return workspace_emit(err, workspace, shown);
}
