#include "orchestrator/loop/llm/repair.h"

#include "lib/base/text.h"
#include "lib/llm/conversation.h"
#include "lib/llm/schema.h"
#include "orchestrator/dbt/artifacts.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/loop/llm/kept.h"
#include "orchestrator/report/progress.h"
#include "orchestrator/session/dispatch.h"

cJSON *llm_dispatch(struct arena *arena, struct run *run, const records *models, const char *role,
                    const cJSON *more)
{
    struct error err;
    cJSON *job = session_connect(&err, run->session) < 0 ? NULL : run_job(&err, arena, run, models);
    json_each (member, job ? more : NULL)
        json_put_copy(job, member->string, member);
    cJSON *result = job ? dispatch_one(&err, arena, run->session, role, job) : NULL;
    if (!result)
        llm_service_degrade(run->session->llm, err.message);
    return result;
}

/* The guard's verdict; NULL when it, or dbt, fails. */
static cJSON *vet(struct arena *arena, struct run *run, const records *model, cJSON *job)
{
    cJSON *verdict = llm_dispatch(arena, run, model, "guard", job);
    if (!json_text(verdict, "compile"))
        return verdict;
    struct error err;
    bool rejected = false;
    struct dbt *dbt = run->session->dbt;
    const struct dbt_node *node = run_node(run, model->items[0]);
    const char *source = json_text(verdict, "compile");
    const char *code = artifacts_compile_draft(&rejected, &err, arena, dbt, node, source);
    if (code && node->full_refresh_code) {
        const char *step = artifacts_compile_draft_step(&rejected, &err, arena, dbt, node, source);
        json_put_text(job, "step_code", step);
        code = step ? code : NULL;
    }
    if (!code && !rejected) {
        llm_service_degrade(run->session->llm, err.message);
        return NULL;
    }
    json_put_text(job, code ? "code" : "compile_error", code ? code : err.message);
    return llm_dispatch(arena, run, model, "guard", job);
}

static cJSON *decline(struct arena *arena, struct run *run, struct record *record, const char *why)
{
    run_note(run, "the LLM did not edit %s: %s", run_node(run, record)->name,
             text_one_line(arena, why));
    record->llm_declined = true;
    return NULL;
}

static cJSON *repairers_job(struct arena *arena, struct run *run, const char *model,
                            const cJSON *asked)
{
    cJSON *job = json_put_copy(json_array(arena), NULL, asked);
    cJSON *attempts = json_put_array(job, "attempts");
    json_each (fix, json_get(run->project, "taken_back"))
        if (json_is(fix, "by", "llm") && json_is(fix, "model", model))
            json_put_copy(attempts, NULL, fix);
    return (int64_t)json_count(attempts) < run->session->options.llm_attempts ? job : NULL;
}

static void record_refusal(struct run *run, const char *model, const cJSON *fails, cJSON *fix)
{
    json_put_text(fix, "model", model);
    json_put_text(fix, "check", json_text(json_first(fails), "check"));
    json_put_text(fix, "by", "llm");
    json_put_int(fix, "round", run->round);
    json_put_copy(json_list(run->project, "taken_back"), NULL, fix);
    progress_say("the LLM's edit of %s was %s", model, json_text_or(fix, "reason", "refused"));
}

cJSON *llm_repair_propose(struct arena *arena, struct run *run, struct record *record,
                          struct finding *finding, const cJSON *asked)
{
    const struct dbt_node *node = run_node(run, record);
    const records model = {&record, 1, 1};
    const cJSON *schema = conversation_embedded_tool(arena, "submit_repair").schema;
    if (node->is_python || node->kind != DBT_MODEL || record->llm_declined)
        return NULL;
    for (cJSON *job; (job = repairers_job(arena, run, node->name, asked));) {
        struct error ignored; /* the repairer has held it against the same schema */
        const cJSON *submission = llm_dispatch(arena, run, &model, "repairer", job);
        if (!submission || schema_check(&ignored, schema, submission) < 0)
            return decline(arena, run, record, "it gave no usable answer");
        json_put_copy(job, "submission", submission);
        cJSON *verdict = node->is_root ? vet(arena, run, &model, job) : json_object(arena);
        cJSON *repair = json_get(verdict, "repair"), *refused = json_get(verdict, "refused");
        if (!repair && !refused)
            return decline(arena, run, record,
                           verdict ? json_text(submission, "cause") : "its edit was not checked");
        const char *summary = text_one_line(arena, json_text(submission, "summary"));
        json_put_text(repair ? repair : refused, "summary", summary);
        if (repair)
            return repair;
        record_refusal(run, node->name, json_get(job, "fails"), refused);
        cJSON *suggestion = json_get(verdict, "suggestion");
        if (suggestion) {
            json_put_text(suggestion, "summary", summary);
            keep_draft(run, record, finding, suggestion);
        }
        if ((record->llm_declined = json_true(verdict, "is_final")))
            return NULL;
        if (json_true(verdict, "is_unmeasured")) {
            llm_service_degrade(run->session->llm, json_text_or(refused, "reason", "unmeasured"));
            return decline(arena, run, record, "its edit could not be measured");
        }
    }
    return NULL;
}
