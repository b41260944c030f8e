/* A key that the SQL makes up, by numbering rows or by chance, means nothing but the row that has
 * it. If it moves to another row while a table still holds it, that table is wrong for good. */
#include "agents/facts/base_version.h"
#include "agents/facts/columns.h"
#include "agents/plan/renumbering.h"
#include "agents/plan/steps.h"

bool step_has_chance_keys(struct planner *planner, const struct step *step)
{
    const struct sql *sql = node_sql(planner->workspace, step->node);
    if (!sql)
        return false;
    vec_each (output, &sql->root->outputs) {
        struct lineage lineage = lineage_of_output(planner->arena, output);
        vec_each (expr, &lineage.exprs)
            if (expr_volatility(expr) & (VOLATILE_CHANCE | VOLATILE_ORDER))
                return true;
    }
    return false;
}

/* How a value is made up, here or in any model above. */
enum making {
    MADE_IN_GROUPS = 1, /* a number within a partition, which is a key only with something else */
    MADE_THROUGHOUT = 2,
};

/* One that changes in this plan answers for itself. */
static bool is_not_rebuilt(void *planner, const struct dbt_node *node)
{
    return !step_of(planner, node)->is_built || step_is_virtual(step_of(planner, node));
}

static unsigned making_of(struct planner *planner, struct output *output)
{
    exprs behind =
        exprs_behind(planner->arena, planner->workspace, output, is_not_rebuilt, planner);
    unsigned making = 0;
    vec_each (expr, &behind) {
        if (expr_is_rank(expr) && expr->partitions.count)
            making |= MADE_IN_GROUPS;
        else if (expr_is_rank(expr) || (expr_volatility(expr) & VOLATILE_CHANCE))
            making |= MADE_THROUGHOUT;
    }
    return making;
}

static bool keeps_its_rows(const struct planner *planner, const struct step *step)
{
    return step->relation && !step->relation->is_view && step->node->kind != DBT_SOURCE &&
           !step->node->is_deferred && !step_is_replaced(planner, step);
}

/* For each node, a table at any depth below it that the plan does not make anew; or NULL. */
static const struct step **find_keepers(const struct planner *planner)
{
    const struct step **keepers = NEW_ARRAY(planner->arena, const struct step *, planner->count);
    for (size_t i = planner->count; i-- > 0;) {
        const struct step *step = &planner->steps[i];
        const struct step *keeper = keeps_its_rows(planner, step) ? step : keepers[i];
        vec_each (parent, &step->node->parents)
            if (keeper && !step->node->is_deferred)
                keepers[parent->index] = keeper;
    }
    return keepers;
}

static const struct dbt_node *holder_of(struct planner *planner, const struct step *step,
                                        const char *column)
{
    node_columns below = columns_made_from(planner->arena, planner->workspace, step->node, column);
    /* A missing table's keys outlive it, but a plain table can be built again to match. */
    vec_each (made, &below)
        if (keeps_its_rows(planner, step_of(planner, made.node)) &&
            (step->changes || !dbt_node_is(made.node, "table")))
            return made.node;
    return NULL;
}

/* The SQL that made its present rows, where that is not the SQL that will make the next. */
static struct sql *earlier_sql(struct planner *planner, const struct step *step)
{
    struct workspace *workspace = planner->workspace;
    if (step->source)
        return node_sql(workspace, step->node);
    const char *text = json_text(map_get(&workspace->briefs, step->node->id), "base_text");
    const char *code =
        text ? render_plain(planner->arena, workspace->manifest, step->node, text) : NULL;
    return code ? workspace_read_sql(&(struct error){0}, planner->arena, workspace, code) : NULL;
}

static made_columns made_up_columns(struct planner *planner, struct step *step)
{
    struct sql *versions[] = {step_sql(planner, step), earlier_sql(planner, step)};
    made_columns made = {0};
    strings names = {0};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        outputs list = versions[i] ? versions[i]->root->outputs : (outputs){0};
        vec_each (output, &list) {
            unsigned making = output->name ? making_of(planner, output) : 0;
            if (!making || strings_has_nocase(&names, output->name))
                continue;
            vec_push(planner->arena, &names, output->name);
            vec_push(planner->arena, &made,
                     (struct made_column){output->name, making == MADE_IN_GROUPS});
        }
    }
    return made;
}

/* The user's next `dbt run` would do the harm that the plan avoids. */
static void withhold_repairs_above(struct planner *planner, const struct step *step,
                                   const char *reason)
{
    struct dbt_node *node = (struct dbt_node *)step->node;
    dbt_nodes above = manifest_ancestors(planner->arena, node->manifest, &(dbt_nodes){&node, 1, 1});
    vec_each (ancestor, &above)
        if (step_of(planner, ancestor)->source && !step_of(planner, ancestor)->objection)
            step_of(planner, ancestor)->objection = reason;
}

static bool guard_unread(struct planner *planner, struct step *step, const struct step *keeper)
{
    const char *code = step->source || step->node->is_python ? NULL : dbt_node_query(step->node);
    if (code &&
        probe_binds(NULL, NULL, prober_new(planner->arena, planner->workspace->db), code) == NO)
        return false; /* the build will fail, and change nothing */
    step_hold_still(planner, step,
                    arena_printf(planner->arena,
                                 "the code of %s cannot be read, so a rebuild may change keys that "
                                 "%s holds",
                                 step->node->name, keeper->node->name));
    return true;
}

static bool guard_step(struct planner *planner, struct step *step, const struct step *keeper)
{
    static const char *const causes[] = {
        [KEYS_MOVE] = "would change",
        [KEYS_ARE_DRAWN] = "would draw anew",
        [KEYS_UNORDERED] = "would number anew, in no fixed order,",
        [KEYS_UNKNOWN] = "may change",
    };
    if (!step_sql(planner, step))
        return step->changes && guard_unread(planner, step, keeper);
    made_columns made = made_up_columns(planner, step);
    vec_each (column, &made) {
        const struct dbt_node *holder = holder_of(planner, step, column.name);
        enum renumbering fate = holder ? renumbering_of(planner, step, &made, column) : KEYS_STAY;
        if (fate == KEYS_STAY)
            continue;
        const char *reason =
            arena_printf(planner->arena, "rebuilding it %s the keys in %s.%s, which %s holds",
                         causes[fate], step->node->name, column.name, holder->name);
        step_hold_still(planner, step, reason);
        if (fate == KEYS_MOVE)
            withhold_repairs_above(planner, step, reason);
        return true;
    }
    return false;
}

bool protect_keys(struct planner *planner)
{
    const struct step **keepers = find_keepers(planner);
    for (size_t i = 0; i < planner->count; i++) {
        struct step *step = &planner->steps[i];
        if ((step->changes || step->is_built) && keepers[i] && step->node->kind == DBT_MODEL &&
            guard_step(planner, step, keepers[i]))
            return true;
    }
    return false;
}
