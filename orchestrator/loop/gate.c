/* The build gate: before any repair, what is missing, broken or out of date is built. */
#include "orchestrator/loop/rebuild.h"

struct gate {
    struct run *run;
    struct arena *arena;
    plan_wishes wishes;
    struct map wished;
};

static bool is_in_doubt(struct run *run, struct record *record)
{
    if (!record->selected || record->state == TABLE_UNKNOWN || !run_node(run, record))
        return false;
    return record->state == TABLE_MISSING || record->state == TABLE_BROKEN ||
           record->state == TABLE_STALE || result_status(&record->results, "build") == STATUS_SKIP;
}

static int wish_for(struct error *err, struct gate *gate, const struct dbt_node *node)
{
    const struct record *record = run_record(err, gate->run, node);
    if (!record)
        return -1;
    if (record->build_tried || map_get(&gate->wished, node->id) ||
        (node->compile_error && !node->compile_withheld))
        return 0;
    map_put(gate->arena, &gate->wished, node->id, node);
    vec_push(gate->arena, &gate->wishes, (struct plan_wish){.node = node});
    return 0;
}

/* A stale table that the change has nothing to do with is not ours to replace. */
static bool is_ours_to_renew(struct gate *gate, const struct dbt_node *node, bool is_overtaken)
{
    struct dbt_base *base = session_base(&(struct error){0}, gate->run->session);
    return is_overtaken || (base && dbt_base_touches(gate->arena, base, node));
}

static bool wants_building(struct gate *gate, const struct record *record)
{
    const struct dbt_node *node = run_node(gate->run, record);
    if (record->state == TABLE_MISSING)
        return !dbt_node_waiver(node, "structure.1");
    return record->state == TABLE_BROKEN ||
           (record->state == TABLE_STALE &&
            (record->in_scope || is_ours_to_renew(gate, node, record->is_overtaken)));
}

/* --select cannot pick a seed or a package's model, so these are built for their readers. */
static int wish_for_inputs(struct error *err, struct gate *gate, const struct record *record)
{
    json_each (entry, record->behind) {
        const struct dbt_node *input =
            manifest_by_id(gate->run->session->manifest, json_text_or(entry, "id", ""));
        if (input && (input->kind == DBT_SEED || !input->is_root) &&
            is_ours_to_renew(gate, input, json_true(entry, "overtaken")) &&
            wish_for(err, gate, input) < 0)
            return -1;
    }
    return 0;
}

static int gather_wishes(struct error *err, struct gate *gate)
{
    struct run *run = gate->run;
    vec_each (record, &run->records) {
        if (!is_in_doubt(run, record))
            continue;
        const struct dbt_node *node = run_node(run, record);
        if ((wants_building(gate, record) && wish_for(err, gate, node) < 0) ||
            wish_for_inputs(err, gate, record) < 0)
            return -1;
    }
    return 0;
}

static int plan_gate(strings *ids, struct error *err, struct gate *gate)
{
    struct run *run = gate->run;
    struct plan plan;
    if (gather_wishes(err, gate) < 0)
        return -1;
    if (!gate->wishes.count)
        return 0;
    if (run_plan(&plan, err, gate->arena, run, PLAN_CATCH_UP, &gate->wishes) < 0)
        return -1;
    vec_each (node, &plan.builds)
        if (map_get(&gate->wished, node->id))
            run_record(err, run, node)->build_tried = true;
    vec_each (refusal, &plan.withheld) {
        run_report_refusal(run, refusal);
        /* After this build the warehouse may be able to answer what it could not before. */
        if (plan.builds.count && run->journal)
            continue;
        struct record *record = run_record(err, run, refusal.node);
        record->build_tried = true;
        run_note(run, "%s is %s: %s", refusal.node->name,
                 record->state == TABLE_MISSING ? "missing and was not built"
                                                : "stale and was not rebuilt",
                 refusal.reason);
    }
    return run_adopt_plan(ids, err, run, &plan);
}

static void record_built_tables(struct run *run, const records *missing)
{
    vec_each (record, missing) {
        const struct dbt_node *node = run_node(run, record);
        if (!node || record->state != TABLE_CURRENT || dbt_node_is(node, "ephemeral"))
            continue;
        cJSON *fix = json_put_object(json_list(run->project, "fixes"), NULL);
        json_put_text(fix, "model", node->name);
        json_put_text(fix, "check", "structure.1");
        json_put_text(fix, "by", "rule");
        json_put_text(fix, "grade", "proven");
        json_put_text(fix, "summary", "build the missing table");
        json_put_int(fix, "round", run->round);
        json_put_int(fix, "rows_after", record->rows);
    }
}

/* Each pass tries at least one node that none before it has. */
int run_build_gate(struct error *err, struct run *run)
{
    for (;;) {
        struct gate gate = {.run = run, .arena = arena_new()};
        strings ids = {0};
        records missing = {0};
        vec_each (record, &run->records)
            if (record->state == TABLE_MISSING)
                vec_push(run->arena, &missing, record);
        int rc = plan_gate(&ids, err, &gate);
        arena_free(gate.arena);
        if (rc < 0 || !ids.count || !run->journal)
            return rc;
        if (run_rebuild(err, run, &ids) < 0)
            return -1;
        record_built_tables(run, &missing);
    }
}
