#include "orchestrator/mcp/withhold.h"

#include "agents/llm/privacy/privacy.h"

struct censor {
    struct arena *arena;
    struct workspace *workspace;
    struct privacy *privacy;
};

static int censor_open(struct censor *censor, struct error *err, struct session *session)
{
    *censor = (struct censor){.arena = session->arena};
    if (!session->manifest && session_load(err, session) < 0)
        return -1;
    const cJSON *job = session_job(err, censor->arena, session);
    censor->workspace = job ? session_workspace(err, censor->arena, session, job) : NULL;
    if (!censor->workspace)
        return -1;
    censor->privacy = privacy_open(censor->arena, censor->workspace);
    return 0;
}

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

int withhold_from_report(struct error *err, struct session *session, cJSON *project)
{
    struct censor censor;
    if (censor_open(&censor, err, session) < 0)
        return -1;
    if (!privacy_applies(censor.privacy))
        return 0;
    json_each (result, json_get(project, "results"))
        if (mask_result(err, censor, result) < 0)
            return -1;
    return 0;
}

int withhold_from_trace(struct error *err, struct session *session, const struct dbt_node *node,
                        const char *where, cJSON *trace)
{
    struct censor censor;
    if (censor_open(&censor, err, session) < 0)
        return -1;
    if (!privacy_applies(censor.privacy))
        return trace ? 0 : -1;
    /* The client's condition may read any table, and an error may quote its values. */
    if (!trace)
        return error_set(err, "%s",
                         privacy_mask_error(censor.privacy, censor.arena, NULL, err->message));
    struct subject *subject = subject_open(err, censor.arena, censor.workspace, node);
    if (!subject)
        return -1;
    json_each (step, json_get(trace, "steps"))
        mask_error(censor, NULL, step, "error");
    privacy_mask_trace(censor.privacy, subject, where, trace);
    return 0;
}
