#include "agents/facts/counts.h"
#include "agents/tools/tools.h"

enum { GROUPS_SHOWN = 10 };

static int put_count(cJSON *entry, struct error *err, struct subject *subject,
                     const struct count *count)
{
    struct arena *arena = subject->arena;
    const struct field *field = count->key ? count->key->field : count->entity_id;
    struct recount counted = recount(subject, count, field ? field_sql(arena, field) : "1");
    if (!counted.is_known)
        return prober_fail(err, subject->prober);
    json_put_text(entry, "column", count->column);
    json_put_text(entry, "expression", expr_sql(arena, count->call));
    json_put_int(entry, "groups", counted.groups);
    json_put_int(entry, "model_value", counted.value);
    json_put_int(entry, "count_rows", counted.rows);
    if (!field)
        return 0;
    json_put_text(entry, "key", field->name);
    json_put_int(entry, "count_distinct", counted.distinct);
    json_put_int(entry, "groups_that_differ", counted.groups_with_more_rows);
    const struct rows *groups = recount_groups(subject, count, &counted, GROUPS_SHOWN);
    if (groups)
        rows_put_json(entry, "sample", groups);
    return groups ? 0 : prober_fail(err, subject->prober);
}

static int run(cJSON *result, struct error *err, struct arena *arena, struct workspace *workspace,
               struct subject *subject, const cJSON *arguments)
{
    (void)arena, (void)workspace, (void)arguments;
    if (!subject_sql(err, subject))
        return -1;
    cJSON *list = json_put_array(result, "counts");
    counts found = counts_of(subject);
    vec_each (count, &found)
        if (put_count(json_put_object(list, NULL), err, subject, &count) < 0)
            return -1;
    return 0;
}

const struct tool tool_verify_model_values = {
    .name = "verify_model_values",
    .description = "For each count in a model, give its value beside COUNT(*) and COUNT(DISTINCT "
                   "key), from its upstream under its own filters, over every group.",
    .schema = MODEL_TOOL_SCHEMA(""),
    .run = run,
};
