/* Carries out a plan. --full-refresh binds a whole call of dbt, so the nodes that need it get calls
 * of their own, and it reaches no incremental model unasked. */
#include "orchestrator/plan/plan.h"
#include "orchestrator/report/progress.h"

static const char *names_of(struct arena *arena, const dbt_nodes *nodes)
{
    strings names = {0};
    vec_each (node, nodes)
        if (!dbt_node_is(node, "ephemeral"))
            vec_push(arena, &names, node->name);
    return names.count ? strings_join(arena, &names, ", ") : "nothing";
}

void plan_say_would_build(struct arena *arena, const struct session *session,
                          const dbt_nodes *nodes)
{
    progress_announce("on target %s, dbt would build %s", session->profile->target,
                      names_of(arena, nodes));
}

/* For each node, the first call that may build it. The odd ones have --full-refresh. */
static size_t *assign_calls(size_t *count, struct arena *arena, const struct session *session,
                            const dbt_nodes *nodes, const strings *anew)
{
    const dbt_nodes *all = &session->manifest->nodes;
    size_t *calls = NEW_ARRAY(arena, size_t, all->count);
    bool *is_built = NEW_ARRAY(arena, bool, all->count);
    vec_each (node, nodes)
        is_built[node->index] = true;
    *count = 1;
    vec_each (node, all) {
        size_t call = 0;
        vec_each (parent, &node->parents)
            call = calls[parent->index] > call ? calls[parent->index] : call;
        if (is_built[node->index] && !session->options.full_refresh &&
            (call % 2 == 1) != strings_has(anew, node->id))
            call++;
        calls[node->index] = call;
        *count = call >= *count ? call + 1 : *count;
    }
    return calls;
}

/* As within one call, nothing is built below a failure. */
static void mark_below_failures(bool *is_blocked, struct arena *arena,
                                const struct manifest *manifest, const dbt_outcomes *outcomes)
{
    dbt_nodes failed = {0};
    vec_each (outcome, outcomes)
        if (outcome.status != DBT_SUCCESS)
            vec_push(arena, &failed, (struct dbt_node *)outcome.node);
    dbt_nodes below = manifest_descendants(arena, manifest, &failed);
    vec_each (node, &below)
        is_blocked[node->index] = true;
}

int plan_build(dbt_outcomes *outcomes, struct error *err, struct arena *arena,
               struct session *session, const dbt_nodes *nodes, const strings *anew)
{
    *outcomes = (dbt_outcomes){0};
    if (!nodes->count)
        return 0;
    progress_announce("on target %s, dbt builds %s", session->profile->target,
                      names_of(arena, nodes));
    session_disconnect(session);
    size_t count;
    const size_t *calls = assign_calls(&count, arena, session, nodes, anew);
    bool *is_blocked = NEW_ARRAY(arena, bool, session->manifest->nodes.count);
    for (size_t call = 0; call < count; call++) {
        dbt_nodes batch = {0};
        vec_each (node, nodes) {
            if (calls[node->index] != call)
                continue;
            if (!is_blocked[node->index])
                vec_push(arena, &batch, node);
            else if (!dbt_node_is(node, "ephemeral"))
                vec_push(arena, outcomes,
                         (struct dbt_outcome){node, DBT_SKIPPED, "what it reads did not build"});
        }
        dbt_outcomes ended;
        if (dbt_build(&ended, err, arena, session->dbt, &batch,
                      session->options.full_refresh || call % 2 == 1) < 0)
            return -1;
        vec_push_all(arena, outcomes, &ended);
        mark_below_failures(is_blocked, arena, session->manifest, &ended);
    }
    return 0;
}
