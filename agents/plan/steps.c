#include "agents/plan/steps.h"

#include "agents/facts/freshness.h"

bool step_is_virtual(const struct step *step)
{
    return dbt_node_is(step->node, "view") || dbt_node_is(step->node, "ephemeral");
}

bool step_needs_full_refresh(const struct planner *planner, const struct step *step)
{
    bool is_reshaped = false;
    if (step->relation && step->node->kind == DBT_SEED)
        step_seed_rows(&is_reshaped, planner, step);
    return is_reshaped || dbt_node_is(step->node, "materialized_view");
}

/* As dbt's should_full_refresh(): the config overrules the flag, either way. */
static bool is_fully_refreshed(const struct planner *planner, const struct step *step)
{
    const cJSON *setting = json_get(dbt_node_config(planner->arena, step->node), "full_refresh");
    if (setting)
        return cJSON_IsTrue(setting);
    return planner->full_refresh || step_needs_full_refresh(planner, step);
}

bool step_is_replaced(const struct planner *planner, const struct step *step)
{
    if (!step->is_built || !step->relation || step->node->kind == DBT_SNAPSHOT)
        return false;
    return step->node->kind != DBT_SEED || is_fully_refreshed(planner, step);
}

static const char *own_objection(struct planner *planner, const struct step *step)
{
    const struct dbt_node *node = step->node;
    bool allowed = planner->full_refresh;
    if (node->kind == DBT_SNAPSHOT)
        return allowed ? NULL : "it is a snapshot, which only --full-refresh may touch";
    if (!step->is_wish && node->compile_error && !node->compile_withheld)
        return "dbt cannot compile it";
    if (!step->relation) /* where its database cannot be read, it may yet have one */
        return catalog_unreachable(planner->workspace->catalog, node->database);
    const char *objection = step_ownership_objection(planner, step);
    if (objection || step->relation->is_view)
        return objection;
    const char *history = allowed ? NULL : step_hidden_history(planner, step);
    if (history)
        return arena_printf(planner->arena,
                            "%s, so rebuilding it needs --full-refresh, which may lose its history",
                            history);
    if (dbt_node_is(node, "materialized_view") && !is_fully_refreshed(planner, step))
        return "it is a materialized view with `full_refresh: false`, so dbt would only refresh "
               "it, with its old SQL";
    if (dbt_node_keeps_history(node) && !is_fully_refreshed(planner, step))
        return allowed ? "it is incremental, and its config has `full_refresh: false`"
                       : "it is incremental, and rebuilding it needs --full-refresh, which may "
                         "lose its history";
    bool was_built_by_us = step->is_wish && planner->purpose == PLAN_RESTORE;
    if (!was_built_by_us && !step->is_edited && step_has_chance_keys(planner, step))
        return "a rebuild would give its rows other keys, which other tables hold";
    return NULL;
}

static void need(struct planner *planner, struct step *step)
{
    if (!step->objection && !step->was_judged)
        step->objection = own_objection(planner, step);
    step->was_judged = step->is_needed = true;
    step->is_built = !step->objection;
}

static bool is_buildable(const struct dbt_node *node)
{
    return node->kind == DBT_MODEL || node->kind == DBT_SEED || node->kind == DBT_SNAPSHOT;
}

/* One that dbt failed on has no table, and may build now that its parent has changed. */
static bool follows_its_parents(const struct planner *planner, const struct step *step)
{
    const struct dbt_node *node = step->node;
    if (!is_buildable(node) || dbt_node_is(node, "ephemeral"))
        return false;
    return step->relation ||
           (map_get(&planner->workspace->briefs, node->id) && !node->compile_error &&
            node_freshness(planner->workspace, node)->state == TABLE_BROKEN);
}

static void spread_downward(struct planner *planner)
{
    for (struct step *step = planner->steps; step < planner->steps + planner->count; step++) {
        bool reads_change = false;
        vec_each (parent, &step->node->parents)
            reads_change |= step_of(planner, parent)->changes && !step->node->is_deferred;
        step->is_needed = step->is_built = false;
        if (step->is_wish || (reads_change && follows_its_parents(planner, step)))
            need(planner, step);
        /* A table that was only missing gives the tables below it no news. */
        bool is_news = step->relation || reads_change || planner->purpose != PLAN_CATCH_UP;
        step->changes = (step->is_built && is_news) || (reads_change && step_is_virtual(step));
    }
}

/* Only what the wishes read directly or through other missing nodes: a table that exists stands as
 * it is. True if one of them cannot be built, so that its reader is withheld. */
static bool add_missing_inputs(struct planner *planner)
{
    bool objected = false;
    for (size_t i = planner->count; i-- > 0;) {
        struct step *step = &planner->steps[i];
        if (!step->is_built || (step->relation && !step->is_wish))
            continue;
        dbt_nodes inputs = upstream_relations(planner->arena, step->node);
        vec_each (node, &inputs) {
            struct step *input = step_of(planner, node);
            if (input->relation || !is_buildable(node))
                continue;
            need(planner, input);
            if (!input->objection || step->objection)
                continue;
            step->objection = arena_printf(planner->arena, "it reads %s, which is not built: %s",
                                           node->name, input->objection);
            objected = true;
        }
    }
    return objected;
}

void step_hold_still(struct planner *planner, struct step *step, const char *reason)
{
    step->changes = false;
    if (step->is_built && (step->is_wish || !step_is_virtual(step))) {
        step->objection = reason;
        return;
    }
    vec_each (parent, &step->node->parents)
        if (step_of(planner, parent)->changes)
            step_hold_still(planner, step_of(planner, parent), reason);
}

/* Objections only shrink a plan, so the relations of its first form are all that can matter. */
static void find_ties(struct planner *planner)
{
    strings names = {0};
    for (struct step *step = planner->steps; step < planner->steps + planner->count; step++)
        if (step->relation && (step->is_built || step->changes))
            vec_push(planner->arena, &names, step->relation->name);
    struct error err;
    if (db_ties(&planner->ties, &err, planner->arena, planner->workspace->db, &names) == 0)
        return;
    for (struct step *step = planner->steps; step < planner->steps + planner->count; step++)
        if (step->relation && step->is_built)
            step->objection = arena_printf(
                planner->arena, "the warehouse did not tell what depends on it: %s", err.message);
}

void steps_settle(struct planner *planner)
{
    spread_downward(planner);
    find_ties(planner);
    do
        spread_downward(planner);
    while (add_missing_inputs(planner) || protect_objects(planner) || protect_readers(planner) ||
           protect_keys(planner) || protect_dropped_tables(planner));
}
