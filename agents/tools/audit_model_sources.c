#include "agents/facts/table.h"

#include <sys/param.h>

#include <math.h>

#include "agents/tools/tools.h"

enum { COLUMNS_PER_STATEMENT = 500 };

static cJSON *ratio_number(int64_t part, int64_t whole)
{
    return cJSON_CreateNumber(round(1e4 * (double)part / (double)whole) / 1e4);
}

static void put_sources(cJSON *result, struct subject *subject, int64_t rows)
{
    cJSON *list = json_put_array(result, "sources");
    dbt_nodes upstreams = upstream_relations(subject->arena, subject->node);
    vec_each (upstream, &upstreams) {
        const struct relation *relation = workspace_relation(subject->workspace, upstream);
        cJSON *entry = json_put_object(list, NULL);
        json_put_text(entry, "name", upstream->name);
        if (!relation)
            continue;
        int64_t count = table_rows(subject, table_of_relation(subject, relation));
        json_put_int(entry, "rows", count);
        if (count > 0)
            json_put(entry, "ratio", ratio_number(rows, count));
    }
}

static void put_columns(cJSON *result, struct subject *subject, const columns *list, int64_t rows)
{
    const struct speller *speller = subject->speller;
    measures asked = {0};
    vec_each (column, list) {
        const char *value = column_in_order(speller, column);
        vec_push(subject->arena, &asked,
                 (struct measure){NULL, SPELL(speller, DISTINCT_VALUES, value)});
        vec_push(subject->arena, &asked, (struct measure){NULL, SPELL(speller, VALUES, value)});
    }
    struct reading counts = probe(subject->prober, point_table(subject->from), &asked);
    vec_each (column, list) {
        cJSON *entry = json_put_object(json_list(result, "columns"), NULL);
        json_put_text(entry, "name", column.name);
        json_put_int(entry, "distinct", reading_int(counts, 2 * column_index));
        if (rows)
            json_put(entry, "null_fraction",
                     ratio_number(rows - reading_int(counts, 2 * column_index + 1), rows));
    }
}

static int run(cJSON *result, struct error *err, struct arena *arena, struct workspace *workspace,
               struct subject *subject, const cJSON *arguments)
{
    (void)arena, (void)workspace;
    const columns *list = subject_columns(err, subject);
    if (!list)
        return -1;
    int64_t rows = table_rows(subject, table_of_model(subject));
    json_put_int(result, "rows", rows);
    put_sources(result, subject, rows);
    for (size_t i = 0; json_true(arguments, "sample_nulls") && i < list->count;
         i += COLUMNS_PER_STATEMENT)
        put_columns(
            result, subject,
            &(columns){list->items + i, MIN(list->count - i, (size_t)COLUMNS_PER_STATEMENT), 0},
            rows);
    return subject->prober->failure ? prober_fail(err, subject->prober) : 0;
}

const struct tool tool_audit_model_sources = {
    .name = "audit_model_sources",
    .description = "Count a model's rows and those of each table that it reads, with their ratio. "
                   "With sample_nulls, also give each column's distinct count and NULL fraction.",
    .schema = MODEL_TOOL_SCHEMA(",\"sample_nulls\":{\"type\":\"boolean\",\"description\":"
                                "\"Also profile every column\"}"),
    .run = run,
};
