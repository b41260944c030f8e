#include "orchestrator/loop/llm/backing.h"

#include "lib/base/text.h"
#include "orchestrator/llm/service.h"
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

/* Both count from 1. */
struct offer {
    const struct repair *repair;
    size_t question, choice;
};

static bool is_undecided(const struct run *run, const struct repair *repair)
{
    return repair_awaits_consent(run, repair) && !map_get(&run->backings, repair->id);
}

static void weigh_suggestions(struct arena *arena, struct run *run, struct record *record)
{
    cJSON *job = json_object(arena);
    VEC(struct offer) options = {0};
    vec_each (result, &record->results) {
        vec_each (finding, &result->findings) {
            cJSON *question = NULL;
            vec_each (repair, &finding->repairs) {
                if (!is_undecided(run, repair))
                    continue;
                question = question ? question : add_question(job, finding);
                json_put_copy(json_list(question, "options"), NULL, repair->json);
                vec_push(arena, &options,
                         (struct offer){repair, json_count(json_get(job, "questions")),
                                        json_count(json_get(question, "options"))});
            }
        }
    }
    const cJSON *verdicts = ask(arena, run, record, job);
    vec_each (option, &options) {
        const cJSON *verdict = cJSON_GetArrayItem(verdicts, (int)option.question - 1);
        bool is_chosen = json_int(verdict, "choice", 0) == (int64_t)option.choice;
        map_put(run->arena, &run->backings, option.repair->id,
                is_chosen ? arena_strdup(run->arena, json_text_or(verdict, "backed_by", "")) : "");
    }
}

const char *suggestion_backing(struct run *run, struct record *record, const struct repair *repair)
{
    struct arena *arena = arena_new();
    if (is_undecided(run, repair))
        weigh_suggestions(arena, run, record);
    const char *words = map_get(&run->backings, repair->id);
    arena_free(arena);
    return words && *words ? words : NULL;
}
