/* The LLM's two places in the loop: its findings at the merge, and its repairs after the rules. */
#include "agents/llm/judge/judge.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/loop/llm/backing.h"
#include "orchestrator/loop/llm/repair.h"
#include "orchestrator/loop/repair.h"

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
    if (!run->session->llm)
        return;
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
        /* Half a judgement is no PASS. The run is degraded then, and says why. */
        if (run_node(run, record) &&
            (json_first(findings) || (map_get(claims[0], id) && map_get(claims[1], id))))
            record_add_result(run, record, CHECK_JUDGEMENT,
                              findings ? cJSON_Duplicate(findings, true) : cJSON_CreateArray());
    }
    arena_free(arena);
    excuse_what_was_asked(run, models);
}

struct repair *repair_ask_llm(struct run *run, const struct dbt_node *node,
                              const finding_list *fails)
{
    if (!llm_service_usable(run->session->llm))
        return NULL;
    struct record *record = map_get(&run->records_by_id, node->id);
    struct arena *arena = arena_new();
    cJSON *job = json_object(arena);
    vec_each (fail, fails)
        json_put_text(json_put_copy(json_list(job, "fails"), NULL, fail->json), "check",
                      fail->check);
    finding_list all = findings_with(arena, &record->results, STATUS_FAIL);
    vec_each (fail, &all)
        vec_each (suggestion, &fail->repairs)
            if (repair_awaits_consent(run, suggestion))
                json_put_copy(json_list(job, "unbacked"), NULL, suggestion->json);
    const cJSON *plan =
        json_put_copy(json_array(run->arena), NULL, llm_repair_propose(arena, run, record, job));
    arena_free(arena);
    if (!plan)
        return NULL;
    struct repair *repair = repair_read(run->arena, fails->items[0], plan);
    repair->by_llm = true;
    repair->backed_by = json_text(plan, "backed_by");
    return repair;
}
