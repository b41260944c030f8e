/* The LLM's two places in the loop: its findings at the merge, and its repairs after the rules. */
#include "agents/llm/judge/judge.h"
#include "lib/base/text.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/loop/llm/backing.h"
#include "orchestrator/loop/llm/kept.h"
#include "orchestrator/loop/llm/repair.h"
#include "orchestrator/loop/repair.h"

enum { MOST_WARNINGS_TOLD = 8 };

/* The confirmer's answer for those of the models that have any claim, which `job` then lists. */
static const cJSON *confirm(struct arena *arena, cJSON *job, struct run *run, const records *models,
                            const struct map *const claims[2])
{
    cJSON *claimed = json_put_object(job, "claims"), *proven = json_put_object(job, "proven");
    records asked = {0};
    vec_each (record, models) {
        json_put_copy(proven, record->id, record->proven);
        for (size_t i = 0; i < 2; i++)
            json_each (claim, map_get(claims[i], record->id))
                json_put_copy(json_list(claimed, record->id), NULL, claim);
        if (record->proven || json_get(claimed, record->id))
            vec_push(arena, &asked, record);
    }
    return asked.count ? llm_dispatch(arena, run, &asked, "confirmer", job) : NULL;
}

void run_merge_judgements(struct run *run, const records *models, const struct map *const claims[2])
{
    llm_service_end_inspection(run->session->llm);
    struct arena *arena = arena_new();
    cJSON *job = json_object(arena);
    const cJSON *answer = confirm(arena, job, run, models, claims);
    vec_each (record, models) {
        const char *id = record->id;
        cJSON *findings = json_get(json_get(answer, "findings"), id);
        if (findings)
            record->proven = json_put_copy(json_array(run->arena), NULL,
                                           json_get(json_get(answer, "proven"), id));
        else if (record->proven || json_get(json_get(job, "claims"), id))
            findings_put(findings = json_array(arena), STATUS_SKIP, "not-run",
                         "the LLM's findings could not be checked");
        json_put_copy(record->brief, "judged", findings);
        /* Half a judgement is no PASS. The run is degraded then, and says why. */
        if (run_node(run, record) &&
            (json_first(findings) || (map_get(claims[0], id) && map_get(claims[1], id))))
            record_add_result(run, record, CHECK_JUDGEMENT,
                              findings ? cJSON_Duplicate(findings, true) : cJSON_CreateArray());
    }
    arena_free(arena);
    excuse_what_was_asked(run, models);
}

static bool has_standing_suggestion(struct run *run, const struct finding *finding)
{
    vec_each (repair, &finding->repairs)
        if (suggestion_stands(run, repair))
            return true;
    return false;
}

/* A suggestion that nothing backs is the user's to decide, and so are the wrong rows that may
 * follow from it. A table that is missing wants a build, and no edit. */
static finding_list fails_to_hand(finding_list *reserved, struct run *run, struct record *record)
{
    finding_list fails = findings_with(run->arena, &record->results, STATUS_FAIL), handed = {0};
    vec_each (fail, &fails)
        if (has_standing_suggestion(run, fail))
            vec_push(run->arena, reserved, fail);
    vec_each (fail, &fails)
        if (!has_standing_suggestion(run, fail) && !(fail->symptom && reserved->count) &&
            !fail->no_repair && !text_equal(fail->check, "structure.1"))
            vec_push(run->arena, &handed, fail);
    return handed;
}

static cJSON *put_finding(cJSON *list, const struct finding *finding)
{
    cJSON *copy = json_put_copy(list, NULL, finding->json);
    json_put_text(copy, "check", finding->check);
    return copy;
}

struct repair *repair_ask_llm(finding_list *reserved, struct run *run, struct record *record)
{
    if (!llm_service_usable(run->session->llm))
        return NULL;
    finding_list fails = fails_to_hand(reserved, run, record);
    if (!fails.count)
        return NULL;
    struct arena *arena = arena_new();
    cJSON *job = json_object(arena);
    vec_each (fail, &fails)
        put_finding(json_list(job, "fails"), fail);
    json_put_copy(job, "answers", llm_service_answers(run->session->llm));
    finding_list warnings = findings_with(arena, &record->results, STATUS_WARN);
    warnings.count = warnings.count < MOST_WARNINGS_TOLD ? warnings.count : MOST_WARNINGS_TOLD;
    vec_each (warning, &warnings)
        put_finding(json_list(job, "warnings"), warning);
    vec_each (fail, reserved)
        vec_each (suggestion, &fail->repairs)
            if (suggestion_stands(run, suggestion))
                json_put_copy(json_list(job, "unbacked"), NULL, suggestion->json);
    const cJSON *plan = json_put_copy(json_array(run->arena), NULL,
                                      llm_repair_propose(arena, run, record, fails.items[0], job));
    arena_free(arena);
    if (!plan) { /* a doubted edit may be accepted, though the user has yet to see it */
        struct repair *accepted = repair_allowed(run, record, fails.items[0]);
        return accepted && !repair_destroys(accepted) ? accepted : NULL;
    }
    struct repair *repair = repair_read(run->arena, fails.items[0], plan);
    repair->by_llm = true;
    repair->backed_by = json_text(plan, "backed_by");
    return repair;
}
