/* What the user, or the project, keeps out of every build. */
#include "lib/base/text.h"
#include "lib/dbt/selector.h"
#include "orchestrator/plan/plan.h"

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

const char *const *plan_kept_out(struct error *err, struct arena *arena, struct session *session)
{
    const struct manifest *manifest = session->manifest;
    const bool *selected = plan_default_selection(err, arena, session);
    const bool *excluded = selected ? dbt_pick(err, arena, manifest,
                                               strings_join(arena, &session->options.exclude, " "))
                                    : NULL;
    if (!excluded)
        return NULL;
    const char **reasons = NEW_ARRAY(arena, const char *, manifest->nodes.count);
    vec_each (node, &manifest->nodes) {
        if (excluded[node->index])
            reasons[node->index] = "--exclude keeps it out";
        else if (!selected[node->index] && !dbt_node_is(node, "ephemeral"))
            reasons[node->index] = "the default selector of selectors.yml keeps it out";
    }
    return reasons;
}
