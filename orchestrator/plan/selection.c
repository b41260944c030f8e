/* What the user, or the project, keeps out of every build. */
#include "lib/base/text.h"
#include "lib/dbt/selector.h"
#include "orchestrator/plan/plan.h"

static const bool *default_selection(struct error *err, struct arena *arena,
                                     struct session *session)
{
    struct dbt_selectors selectors;
    bool *picked = dbt_selectors_read(&selectors, err, arena, session->project->dir) < 0
                       ? NULL
                       : dbt_pick_default(err, arena, session->manifest, selectors);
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

static bool lacks_a_table(struct arena *arena, struct session *session)
{
    const struct catalog *catalog =
        session->ready ? db_catalog(&(struct error){0}, arena, gateway_db(session->gateway)) : NULL;
    vec_each (model, &session->manifest->models)
        if (dbt_node_has_relation(model) &&
            (!catalog || !catalog_find(catalog, model->database, model->schema, model->alias)))
            return true;
    return false;
}

const bool *plan_default_selection(struct error *err, struct arena *arena, struct session *session)
{
    struct dbt_selectors selectors;
    if (dbt_selectors_read(&selectors, err, arena, session->project->dir) < 0 || !selectors.list ||
        (selectors.need_dbt && !lacks_a_table(arena, session)))
        return NULL;
    return default_selection(err, arena, session);
}

const char *const *plan_kept_out(struct error *err, struct arena *arena, struct session *session)
{
    const struct manifest *manifest = session->manifest;
    const bool *selected = default_selection(err, arena, session);
    const bool *excluded = selected ? dbt_pick(err, arena, manifest,
                                               strings_join(arena, &session->options.exclude, " "))
                                    : NULL;
    if (!excluded)
        return NULL;
    const char **reasons = NEW_ARRAY(arena, const char *, manifest->nodes.count);
    vec_each (node, &manifest->nodes) {
        if (node->is_deferred)
            reasons[node->index] = "it is deferred to the state";
        else if (excluded[node->index])
            reasons[node->index] = "--exclude keeps it out";
        else if (!selected[node->index] && !dbt_node_is(node, "ephemeral"))
            reasons[node->index] = "the default selector of selectors.yml keeps it out";
    }
    return reasons;
}
