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

/* A table that is missing wants a build, and no edit. */
static cJSON *fails_to_mend(struct arena *arena, const struct record *record)
{
    cJSON *fails = NULL;
    json_each (result, record->results) {
        json_each (finding, json_get(result, "findings")) {
            if (status_of(finding) != STATUS_FAIL || json_true(finding, "no_repair") ||
                json_is(result, "check", "structure.1"))
                continue;
            fails = fails ? fails : json_array(arena);
            cJSON *fail = json_put_copy(fails, NULL, finding);
            json_put_text(fail, "check", json_text(result, "check"));
        }
    }
    return fails;
}

static bool was_withheld(const struct run *run, const struct dbt_node *node)
{
    json_each (fix, json_get(run->project, "withheld"))
        if (json_is(fix, "model", node->name))
            return true;
    return false;
}

bool repair_ask_llm(struct repair *repair, struct run *run, const struct record *record,
                    const struct dbt_node *node)
{
    struct session *session = run->session;
    const cJSON *fails =
        llm_service_usable(session->llm) ? fails_to_mend(run->arena, record) : NULL;
    if (!fails || was_withheld(run, node))
        return false;
    struct error err;
    struct arena *arena = arena_new();
    struct repair_request request = {.session = session,
                                     .workspace = run_workspace(&err, arena, run),
                                     .node = node,
                                     .fails = fails,
                                     .round = run->round,
                                     .taken_back = json_list(run->project, "taken_back"),
                                     .notes = json_list(run->project, "notes")};
    if (!request.workspace)
        llm_service_degrade(session->llm, err.message);
    const cJSON *plan = request.workspace ? llm_repair_propose(arena, &request) : NULL;
    *repair = (struct repair){.check = json_text(json_first(fails), "check"),
                              .finding = json_first(fails),
                              .plan = json_put_copy(json_array(run->arena), NULL, plan)};
    arena_free(arena);
    return repair->plan != NULL;
}
