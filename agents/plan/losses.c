/* dbt builds a new relation and drops the old one, with CASCADE. All that hung on it goes too. */
#include "agents/plan/steps.h"
#include "lib/base/text.h"

/* The node whose relation the object is, or is a part of; NULL if dbt builds no such relation. */
static struct step *home_of(const struct planner *planner, const struct step *step,
                            const struct tie *tie)
{
    const struct dbt_node *node = manifest_by_relation(
        planner->workspace->manifest, step->node->database, tie->home_schema, tie->home);
    struct step *home = node && node->kind != DBT_SOURCE ? step_of(planner, node) : NULL;
    return home && home->relation && text_equal(home->relation->name, tie->home) ? home : NULL;
}

static const char *describe(struct arena *arena, const struct tie *tie)
{
    if (tie->kind == TIE_GRANT)
        return arena_printf(arena, "lose the grant of %s on %s.%s to %s, which dbt does not give",
                            tie->type, tie->schema, tie->relation, tie->name);
    if (tie->kind == TIE_OWNER)
        return arena_printf(arena, "take %s.%s from its owner, %s", tie->schema, tie->relation,
                            tie->name);
    const char *place =
        tie->kind == TIE_OBJECT && *tie->home
            ? arena_printf(arena, "%s of %s.%s", tie->name, tie->home_schema, tie->home)
            : arena_printf(arena, "%s%s%s", tie->home_schema, *tie->home_schema ? "." : "",
                           tie->name);
    return arena_printf(arena, "drop the %s %s, which dbt does not own", tie->type, place);
}

static const char *loss_of(struct planner *planner, const struct step *step, const struct tie *tie)
{
    struct arena *arena = planner->arena;
    const struct step *home = home_of(planner, step, tie);
    if (tie->kind == TIE_VIEW && home)
        return home->is_built ? NULL
               : home->objection
                   ? arena_printf(arena,
                                  "rebuilding it would drop %s, which cannot be built again: %s",
                                  home->node->name, home->objection)
                   : arena_printf(arena,
                                  "rebuilding it would drop %s, which reads it without ref()",
                                  home->node->name);
    bool is_left_by_dbt =
        text_ends_with(tie->home, "__dbt_backup") || text_ends_with(tie->home, "__dbt_tmp");
    if (is_left_by_dbt || tie_is_remade(planner, tie, step->node) ||
        (home && home != step && home->is_built && tie_is_remade(planner, tie, home->node)))
        return NULL;
    return arena_printf(arena, "rebuilding it would %s", describe(arena, tie));
}

/* Children first, so that one pass carries an objection up a chain of views. */
bool protect_objects(struct planner *planner)
{
    bool objected = false;
    for (size_t i = planner->count; planner->ties.count && i-- > 0;) {
        struct step *step = &planner->steps[i];
        if (!step_is_replaced(planner, step))
            continue;
        vec_each (tie, &planner->ties) {
            if (!text_equal(tie.relation, step->relation->name) ||
                !text_equal(tie.schema, step->relation->schema) ||
                !(step->objection = loss_of(planner, step, &tie)))
                continue;
            step->is_built = false;
            objected = true;
            break;
        }
    }
    return objected;
}
