/* What the user, or the project, keeps out of every build. */
#include "lib/base/text.h"
#include "lib/dbt/selector.h"
#include "orchestrator/plan/planner.h"

const bool *plan_default_selection(struct error *err, struct arena *arena, struct session *session)
{
    bool *picked = dbt_pick_default(err, arena, session->manifest);
    if (!picked) {
        error_context(err, "cannot tell what the default selector of selectors.yml keeps out");
        return NULL;
    }
    strings words =
        text_split(arena, strings_join(arena, &session->options.select, " "), " \t\r\n");
    vec_each (word, &words)
        if (manifest_by_name(session->manifest, word))
            picked[manifest_by_name(session->manifest, word)->index] = true;
    return picked;
}

int keep_out_unselected(struct error *err, struct planner *planner)
{
    struct session *session = planner->session;
    const bool *selected = plan_default_selection(err, planner->arena, session);
    const bool *excluded =
        selected ? dbt_pick(err, planner->arena, session->manifest,
                            strings_join(planner->arena, &session->options.exclude, " "))
                 : NULL;
    if (!excluded)
        return -1;
    for (size_t i = 0; i < planner->count; i++) {
        struct step *step = &planner->steps[i];
        if (excluded[i])
            step->objection = "--exclude keeps it out";
        else if (!selected[i] && !dbt_node_is(step->node, "ephemeral"))
            step->objection = "the default selector of selectors.yml keeps it out";
    }
    return 0;
}
