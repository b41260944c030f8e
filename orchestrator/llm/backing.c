#include "orchestrator/llm/backing.h"

#include "agents/findings/finding.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/session/dispatch.h"
#include "spec/spec.h"

typedef VEC(cJSON *) findings;

static bool is_suggested(const cJSON *finding)
{
    return json_is(json_get(finding, "repair"), "grade", "suggested");
}

static bool may_be_asked_for(const cJSON *finding)
{
    return status_of(finding) == STATUS_FAIL &&
           (json_is(finding, "kind", "source-changed") || json_is(finding, "kind", "lost-column"));
}

/* Puts a question into `questions` for each finding that is given. */
static findings gather(struct arena *arena, cJSON *questions, const struct record *record,
                       bool asks_task)
{
    findings asked = {0};
    json_each (result, record->results) {
        json_each (finding, json_get(result, "findings")) {
            if (!(asks_task ? may_be_asked_for(finding) : is_suggested(finding)))
                continue;
            vec_push(arena, &asked, finding);
            cJSON *question = json_put_object(questions, NULL);
            json_put_text(json_put_copy(question, "finding", finding), "check",
                          json_text(result, "check"));
            if (!asks_task)
                json_put_copy(json_list(question, "options"), NULL, json_get(finding, "repair"));
        }
    }
    return asked;
}

/* The backer's verdicts, in the order of `*asked`; NULL if there are none. */
static const cJSON *ask(findings *asked, struct arena *arena, struct run *run,
                        const struct record *record, bool asks_task)
{
    struct error err;
    cJSON *questions = json_array(arena);
    *asked = gather(arena, questions, record, asks_task);
    if (!asked->count || !llm_service_usable(run->session->llm))
        return NULL;
    cJSON *job = run_job(&err, arena, run, &(records){(struct record *[]){(void *)record}, 1, 1});
    const cJSON *verdicts = NULL;
    if (job && session_connect(&err, run->session) == 0) {
        json_put_copy(job, "questions", questions);
        json_put_bool(job, "asks_task", asks_task);
        verdicts = dispatch_one(&err, arena, run->session, "backer", job);
    }
    if (!verdicts)
        llm_service_degrade(run->session->llm, err.message);
    return verdicts;
}

static void excuse(struct arena *arena, struct run *run, struct record *record)
{
    findings asked;
    const cJSON *verdicts = ask(&asked, arena, run, record, true);
    vec_each (finding, &asked) {
        const char *words =
            json_text(cJSON_GetArrayItem(verdicts, (int)finding_index), "backed_by");
        if (!words)
            continue;
        json_put_text(finding, "status", status_name(STATUS_WARN));
        finding_hint(finding, arena_printf(arena, "This is taken as meant by %s.", words));
        cJSON_DeleteItemFromObject(finding, "repair");
        cJSON_DeleteItemFromObject(finding, "change");
        json_put_bool(record->brief, "is_meant", true);
    }
    json_each (result, verdicts ? record->results : NULL)
        json_put_text(result, "status", status_name(findings_status(json_get(result, "findings"))));
}

void excuse_what_was_asked(struct run *run, const records *models)
{
    if (!run->session->llm)
        return;
    struct arena *arena = arena_new();
    struct error ignored; /* the inspection has just read it */
    const char *text = NULL;
    session_read_spec(&text, &ignored, arena, run->session);
    const struct spec *spec = spec_parse(&ignored, arena, text);
    vec_each (record, models) {
        const struct dbt_node *node = run_node(run, record);
        const char *section = node && spec ? spec_section(spec, node->name) : NULL;
        if (!json_get(record->brief, "first_spec"))
            json_put_text(record->brief, "first_spec", section ? section : "");
        if (node && run->session->options.task)
            excuse(arena, run, record);
    }
    arena_free(arena);
}

static void weigh_suggestions(struct run *run, const struct record *record)
{
    struct arena *arena = arena_new();
    findings asked;
    const cJSON *verdicts = ask(&asked, arena, run, record, false);
    cJSON *unbacked = json_put_array(record->brief, "unbacked");
    vec_each (finding, &asked) {
        const char *words =
            json_text(cJSON_GetArrayItem(verdicts, (int)finding_index), "backed_by");
        cJSON *plan = json_get(finding, "repair");
        if (!words && status_of(finding) == STATUS_FAIL)
            json_put_copy(unbacked, NULL, plan);
        json_put_text(plan, "backing", words ? words : "");
    }
    arena_free(arena);
}

const char *suggestion_backing(struct run *run, const struct record *record,
                               const struct dbt_node *node, const char *check, const cJSON *finding,
                               const cJSON *plan)
{
    (void)node, (void)check, (void)finding;
    if (!json_get(plan, "backing"))
        weigh_suggestions(run, record);
    return json_copy_text(run->arena, plan, "backing");
}
