/* Asks the planner, whose rules are in agents/plan/, and checks its answer. */
#include "orchestrator/plan/plan.h"

#include "orchestrator/dbt/artifacts.h"
#include "orchestrator/session/dispatch.h"

static void put_edited(cJSON *job, struct arena *arena, struct session *session,
                       const plan_wishes *wishes)
{
    struct error ignored; /* a file that is not known to be edited is the more protected */
    struct dbt_base *base = session_base(&ignored, session);
    dbt_nodes wished = {0};
    vec_each (wish, wishes)
        vec_push(arena, &wished, (struct dbt_node *)wish.node);
    dbt_nodes nodes = manifest_descendants(arena, session->manifest, &wished);
    vec_push_all(arena, &nodes, &wished);
    vec_each (node, &nodes) {
        struct dbt_file_change change;
        if (!base || !node->is_root || (node->kind != DBT_MODEL && node->kind != DBT_SEED) ||
            dbt_base_compare(&change, &ignored, arena, base, node->file) < 0)
            continue;
        if (change.change != DBT_UNTOUCHED)
            json_put_text(json_list(job, "edited"), NULL, node->id);
        if (change.change == DBT_CREATED && !base->missing)
            json_put_text(json_list(job, "created"), NULL, node->id);
    }
}

static void put_request(cJSON *job, const struct session *session, const plan_wishes *wishes,
                        const char *const *kept_out)
{
    json_put_bool(job, "full_refresh", session->options.full_refresh);
    json_put_text(job, "packages_path", session->project->packages_path);
    vec_each (wish, wishes) {
        cJSON *entry = json_put_object(json_list(job, "wishes"), NULL);
        json_put_text(entry, "id", wish.node->id);
        json_put_text(entry, "source", wish.source);
    }
    vec_each (node, &session->manifest->nodes) {
        if (!kept_out[node->index])
            continue;
        cJSON *entry = json_put_object(json_list(job, "kept_out"), NULL);
        json_put_text(entry, "id", node->id);
        json_put_text(entry, "reason", kept_out[node->index]);
    }
}

/* True if there was any to compile. A dbt that cannot do so beside the gateway is not asked. */
static bool compile_drafts(cJSON *job, struct arena *arena, struct session *session,
                           const strings *ids)
{
    struct error ignored; /* the planner withholds what it cannot read */
    bool any = false, rejected;
    json_each (wish, json_get(job, "wishes")) {
        const char *id = json_text(wish, "id"), *source = json_text(wish, "source");
        if (!source || json_true(wish, "was_compiled") || !strings_has(ids, id))
            continue;
        const struct dbt_program *program = dbt_program(&ignored, session->dbt);
        if (program && program->forkable)
            json_put_text(wish, "code",
                          artifacts_compile_draft(&rejected, &ignored, arena, session->dbt,
                                                  manifest_by_id(session->manifest, id), source));
        json_put_bool(wish, "was_compiled", true);
        any = true;
    }
    return any;
}

static plan_refusals read_refusals(struct arena *arena, const struct manifest *manifest,
                                   const cJSON *list)
{
    plan_refusals refusals = {0};
    json_each (entry, list) {
        const struct dbt_node *node = manifest_by_id(manifest, json_text_or(entry, "id", ""));
        if (node)
            vec_push(arena, &refusals,
                     (struct plan_refusal){node, json_text_or(entry, "reason", "")});
    }
    return refusals;
}

static int read_plan(struct plan *plan, struct error *err, struct arena *arena,
                     const struct manifest *manifest, const cJSON *sent,
                     const char *const *kept_out)
{
    json_each (entry, json_get(sent, "builds")) {
        struct dbt_node *node = manifest_by_id(manifest, json_text_or(entry, "id", ""));
        if (!node || kept_out[node->index])
            return error_set(err, "the planner chose a node that may not be built");
        vec_push(arena, &plan->builds, node);
        if (json_true(entry, "anew"))
            vec_push(arena, &plan->anew, node->id);
    }
    plan->withheld = read_refusals(arena, manifest, json_get(sent, "withheld"));
    plan->left_stale = read_refusals(arena, manifest, json_get(sent, "left_stale"));
    return 0;
}

int plan_make(struct plan *plan, struct error *err, struct arena *arena, struct session *session,
              cJSON *job, enum plan_purpose purpose, const plan_wishes *wishes)
{
    *plan = (struct plan){0};
    const char *const *kept_out = plan_kept_out(err, arena, session);
    if (!kept_out || session_connect(err, session) < 0)
        return -1;
    json_put_int(job, "purpose", purpose);
    put_request(job, session, wishes, kept_out);
    put_edited(job, arena, session, wishes);
    const cJSON *sent;
    strings uncompiled;
    do {
        if (!(sent = dispatch_one(err, arena, session, "planner", job)))
            return error_context(err, "cannot plan the build");
        uncompiled = json_strings(arena, json_get(sent, "compile"));
    } while (compile_drafts(job, arena, session, &uncompiled));
    if (read_plan(plan, err, arena, session->manifest, sent, kept_out) < 0)
        return -1;
    return plan->builds.count && purpose != PLAN_RESTORE ? plan_check_setting(err, arena, session)
                                                         : 0;
}
