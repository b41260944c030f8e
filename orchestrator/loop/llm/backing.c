#include "orchestrator/loop/llm/backing.h"

#include "lib/base/text.h"
#include "orchestrator/cli/accept.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/loop/llm/kept.h"
#include "orchestrator/loop/llm/repair.h"
#include "orchestrator/loop/repair.h"
#include "spec/spec.h"

static const cJSON *ask(struct arena *arena, struct run *run, struct record *record,
                        const cJSON *job)
{
    return json_get(job, "questions") && llm_service_usable(run->session->llm)
               ? llm_dispatch(arena, run, &(records){&record, 1, 1}, "backer", job)
               : NULL;
}

static cJSON *add_question(cJSON *job, const struct finding *finding)
{
    cJSON *question = json_put_object(json_list(job, "questions"), NULL);
    json_put_text(json_put_copy(question, "finding", finding->json), "check", finding->check);
    return question;
}

static void excuse(struct arena *arena, struct run *run, struct record *record)
{
    cJSON *job = json_object(arena);
    json_put_bool(job, "asks_task", true);
    finding_list fails = findings_with(arena, &record->results, STATUS_FAIL), asked = {0};
    vec_each (fail, &fails) {
        if (!TEXT_IS_ANY(fail->kind, "source-changed", "lost-column") ||
            map_get(&run->backings, fail->id))
            continue;
        vec_push(arena, &asked, fail);
        add_question(job, fail);
    }
    /* What is meant stays so for the run, whatever a later call would say, or if it failed. */
    const cJSON *verdicts = ask(arena, run, record, job);
    vec_each (fail, &asked)
        map_put(
            run->arena, &run->backings, fail->id,
            json_copy_text(run->arena, cJSON_GetArrayItem(verdicts, (int)fail_index), "backed_by"));
    vec_each (fail, &fails) {
        const char *words = map_get(&run->backings, fail->id);
        if (!words)
            continue;
        finding_excuse(&record->results, fail,
                       arena_printf(run->arena, "This is taken as meant by %s.", words));
        json_put_bool(record->brief, "is_meant", true);
    }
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

static bool is_undecided(const struct run *run, const struct repair *repair)
{
    return !repair->by_llm && repair_awaits_consent(run, repair) &&
           !map_get(&run->backings, repair->id);
}

static const char *key_of_decline(struct run *run, const struct repair *repair)
{
    return arena_printf(run->arena, "declined %s", repair->id);
}

static void take_verdict(struct run *run, struct record *record, struct finding *finding,
                         const cJSON *verdict)
{
    int64_t choice = json_int(verdict, "choice", -1), number = 0;
    const struct repair *chosen = NULL;
    vec_each (repair, &finding->repairs) {
        if (!is_undecided(run, repair))
            continue;
        chosen = ++number == choice ? repair : chosen;
        const char *words =
            chosen == repair ? json_copy_text(run->arena, verdict, "backed_by") : NULL;
        map_put(run->arena, &run->backings, repair->id, words ? words : "");
        if (choice == 0)
            map_put(run->arena, &run->backings, key_of_decline(run, repair), "");
    }
    if (chosen && !json_get(verdict, "backed_by"))
        keep_choice(run, record, finding, chosen);
}

void suggestions_weigh(struct run *run, struct record *record)
{
    struct arena *arena = arena_new();
    cJSON *job = json_object(arena);
    finding_list asked = {0};
    vec_each (result, &record->results) {
        vec_each (finding, &result->findings) {
            if (finding->no_repair || (finding->status != STATUS_FAIL && !record->in_scope) ||
                accept_covers(&run->session->options.accept, finding->check, finding->id, 1))
                continue;
            cJSON *question = NULL;
            vec_each (repair, &finding->repairs) {
                if (!is_undecided(run, repair))
                    continue;
                question = question ? question : add_question(job, finding);
                json_put_copy(json_list(question, "options"), NULL, repair->json);
            }
            if (question)
                vec_push(arena, &asked, finding);
        }
    }
    const cJSON *verdicts = ask(arena, run, record, job);
    vec_each (finding, &asked)
        take_verdict(run, record, finding, cJSON_GetArrayItem(verdicts, (int)finding_index));
    arena_free(arena);
}

const char *suggestion_backing(const struct run *run, const struct repair *repair)
{
    const char *words = map_get(&run->backings, repair->id);
    return words && *words ? words : NULL;
}

bool suggestion_stands(struct run *run, const struct repair *repair)
{
    return !repair->by_llm && repair_awaits_consent(run, repair) &&
           !map_get(&run->backings, key_of_decline(run, repair));
}
