/* Some adapters drop the old table before they run the new query. If that then fails, the rows are
 * gone, and the SQL that should bring them back cannot. So the query is tried first. */
#include "agents/plan/steps.h"
#include "lib/base/text.h"
#include "lib/warehouse/warehouse.h"

/* As each adapter's table materialization has it. */
static bool drops_first(const struct planner *planner, const struct step *step)
{
    const char *adapter = planner->workspace->db->dialect->name;
    const cJSON *config = dbt_node_config(planner->arena, step->node);
    const char *format = json_text(config, "file_format");
    if (text_equal(adapter, "redshift"))
        return false; /* it builds within a transaction */
    if (dbt_node_is(step->node, "view"))
        return true;
    if (text_equal(adapter, "trino"))
        return json_is(config, "on_table_exists", "drop");
    if (text_equal(adapter, "athena"))
        return !json_is(config, "table_type", "iceberg") &&
               (!json_true(config, "ha") || planner->full_refresh);
    if (text_equal(adapter, "databricks"))
        return format && !TEXT_IS_ANY(format, "delta", "iceberg");
    return text_equal(adapter, "spark") && !(format && TEXT_IS_ANY(format, "delta", "iceberg"));
}

/* Every column is computed, since an engine would skip those that a count of rows does not need. */
static const char *why_it_fails(struct planner *planner, struct step *step, bool on_rows)
{
    struct arena *arena = planner->arena;
    struct preview preview;
    if (!preview_open(&preview, planner, step))
        return "cannot be tried beforehand";
    struct prober *prober = prober_new(arena, planner->workspace->db);
    const struct speller *speller = &prober->speller;
    columns described;
    const char *refusal = NULL;
    if (probe_binds(&described, &refusal, prober, preview.sql) == YES) {
        measures all = {0};
        vec_each (column, &described) {
            enum type_family family = type_family_of(column.type);
            const char *name = spell_quoted(speller, column.name);
            bool is_ordered =
                family != TYPE_NESTED && family != TYPE_OTHER && family != TYPE_UNKNOWN;
            vec_push(arena, &all,
                     (struct measure){NULL, is_ordered ? SPELL(speller, GREATEST, name)
                                                       : SPELL(speller, VALUES, name)});
        }
        if (!on_rows || probe(prober, point_of(speller, preview.sql), &all).rows)
            return NULL;
    }
    struct error failure;
    prober_fail(&failure, prober);
    return arena_printf(arena, "did not run: %s", refusal ? refusal : failure.message);
}

static const char *objection_to(struct planner *planner, struct step *step)
{
    if (dbt_node_is(step->node, "table") &&
        json_is(dbt_node_config(planner->arena, step->node), "on_table_exists", "skip"))
        return "its config has `on_table_exists: skip`, so dbt would keep the old table";
    bool drops = drops_first(planner, step);
    /* BigQuery's drops it when the partitioning differs, and a dry run there costs nothing. */
    if (!drops && !text_equal(planner->workspace->db->dialect->name, "bigquery"))
        return NULL;
    const char *fault = why_it_fails(planner, step, drops);
    return fault
               ? arena_printf(planner->arena, "dbt %s its table before it runs its query, which %s",
                              drops ? "drops" : "may drop", fault)
               : NULL;
}

bool protect_dropped_tables(struct planner *planner)
{
    if (!warehouse_is_bridged(planner->workspace->db->dialect))
        return false;
    for (struct step *step = planner->steps; step < planner->steps + planner->count; step++) {
        if (step->was_tried || step->node->kind != DBT_MODEL || !step_is_replaced(planner, step) ||
            step->relation->is_view)
            continue;
        step->was_tried = true;
        if ((step->objection = objection_to(planner, step)))
            return true;
    }
    return false;
}
