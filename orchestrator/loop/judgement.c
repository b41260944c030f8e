/* The LLM's two places in the loop: its findings at the merge, and its repairs after the rules. */
#include "agents/findings/finding.h"
#include "agents/llm/judge/judge.h"
#include "orchestrator/llm/confirm.h"
#include "orchestrator/llm/repair.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/loop/repair.h"

static void merge_model(struct arena *arena, struct run *run, struct workspace *workspace,
                        struct record *record, const struct map *const claims[2])
{
    const struct dbt_node *node = run_node(run, record);
    cJSON *claimed = json_array(arena);
    for (size_t i = 0; i < 2; i++)
        json_each (claim, map_get(claims[i], record->id))
            json_put_copy(claimed, NULL, claim);
    record->proven = record->proven ? record->proven : json_array(run->arena);
    const cJSON *findings = llm_confirm_findings(arena, workspace, node, claimed, record->proven);
    /* Half a judgement is no PASS. The run is degraded then, and says why. */
    if (json_first(findings) || (map_get(claims[0], record->id) && map_get(claims[1], record->id)))
        results_put(record->results, node->name, CHECK_JUDGEMENT, cJSON_Duplicate(findings, true));
}

int run_merge_judgements(struct error *err, struct run *run, const records *models,
                         const struct map *const claims[2])
{
    if (!run->session->llm)
        return 0;
    struct arena *arena = arena_new();
    struct workspace *workspace = run_workspace(err, arena, run);
    vec_each (record, models)
        if (workspace && run_node(run, record))
            merge_model(arena, run, workspace, record, claims);
    arena_free(arena);
    return workspace ? 0 : -1;
}

struct repair *repair_ask_llm(struct run *run, const struct dbt_node *node,
                              const finding_list *fails)
{
    struct session *session = run->session;
    if (!llm_service_usable(session->llm))
        return NULL;
    struct error err;
    struct arena *arena = arena_new();
    cJSON *sent = json_array(arena);
    vec_each (fail, fails)
        json_put_text(json_put_copy(sent, NULL, fail->json), "check", fail->check);
    struct repair_request request = {.session = session,
                                     .workspace = run_workspace(&err, arena, run),
                                     .node = node,
                                     .fails = sent,
                                     .round = run->round,
                                     .taken_back = json_list(run->project, "taken_back"),
                                     .notes = json_list(run->project, "notes")};
    if (!request.workspace)
        llm_service_degrade(session->llm, err.message);
    const cJSON *plan = request.workspace ? llm_repair_propose(arena, &request) : NULL;
    plan = json_put_copy(json_array(run->arena), NULL, plan);
    arena_free(arena);
    if (!plan)
        return NULL;
    struct repair *repair = repair_read(run->arena, fails->items[0], plan);
    repair->by_llm = true;
    repair->backed_by = json_text(plan, "backed_by");
    return repair;
}
