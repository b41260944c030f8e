#include "agents/tools/map_columns.h"

#include "agents/facts/table.h"
#include "agents/tools/tools.h"
#include "lib/sql/lineage.h"

static const char *column_key(struct arena *arena, const struct relation *relation,
                              const char *name)
{
    return arena_printf(arena, "%s.%s", relation->sql, name);
}

/* For each column of a relation, the names of the outputs that are made from it. */
static struct map outputs_by_column(struct arena *arena, struct sql *sql)
{
    struct map uses = {0};
    vec_each (output, &sql->root->outputs) {
        struct lineage lineage = lineage_of_output(arena, output);
        vec_each (field, &lineage.fields) {
            if (!field->source->relation)
                continue;
            const char *key = column_key(arena, field->source->relation, field->name);
            strings_add_once(arena, MAP_ENTRY(arena, &uses, key, strings), output->name);
        }
    }
    return uses;
}

static void judge_unmapped(struct mapped_column *entry, struct subject *subject,
                           const struct relation *relation)
{
    entry->mapping = UNMAPPED_EXCLUDE;
    if (entry->column.name[0] == '_') {
        entry->reason = "a loader's bookkeeping";
        return;
    }
    if (subject->sql && query_output(subject->sql->root, entry->column.name)) {
        entry->reason = "the model has a column of that name from elsewhere";
        return;
    }
    const enum variety *variety = table_varieties(subject, table_of_relation(subject, relation),
                                                  &(columns){&entry->column, 1, 1});
    if (variety && *variety == ALL_NULL)
        entry->reason = "it has no values";
    else if (variety)
        entry->mapping = UNMAPPED_INCLUDE;
}

int map_columns(mapped_columns *mapped, struct error *err, struct subject *subject,
                const dbt_nodes *upstreams)
{
    struct arena *arena = subject->arena;
    const columns *by_name = subject->node->is_python ? subject_columns(err, subject) : NULL;
    if (subject->node->is_python ? !by_name : !subject_sql(err, subject))
        return -1;
    struct map uses = by_name ? (struct map){0} : outputs_by_column(arena, subject->sql);
    *mapped = (mapped_columns){0};
    vec_each (upstream, upstreams) {
        const struct relation *relation = workspace_relation(subject->workspace, upstream);
        if (!relation)
            continue;
        vec_each (column, &relation->columns) {
            struct mapped_column entry = {
                .upstream = upstream, .column = column, .mapping = MAPPED};
            const strings *names = map_get(&uses, column_key(arena, relation, column.name));
            if (names)
                entry.outputs = *names;
            else if (by_name && columns_find(by_name, column.name) >= 0)
                vec_push(arena, &entry.outputs, column.name);
            else
                judge_unmapped(&entry, subject, relation);
            vec_push(arena, mapped, entry);
        }
    }
    return subject->prober->failure ? prober_fail(err, subject->prober) : 0;
}

static int named_upstreams(dbt_nodes *upstreams, struct error *err, struct subject *subject,
                           const cJSON *names)
{
    const struct manifest *manifest = subject->workspace->manifest;
    json_each (name, names) {
        struct dbt_node *node = manifest_by_name(manifest, name->valuestring);
        if (!node)
            node = manifest_by_relation(manifest, NULL, NULL, name->valuestring);
        if (!node || !workspace_relation(subject->workspace, node))
            return error_set(err, "\"%s\" is no built model, seed or source of this project",
                             name->valuestring);
        vec_push(subject->arena, upstreams, node);
    }
    if (!upstreams->count)
        *upstreams = upstream_relations(subject->arena, subject->node);
    return 0;
}

static int run(cJSON *result, struct error *err, struct arena *arena, struct workspace *workspace,
               struct subject *subject, const cJSON *arguments)
{
    static const char *const labels[] = {"MAPPED", "UNMAPPED-INCLUDE", "UNMAPPED-EXCLUDE"};
    (void)arena, (void)workspace;
    dbt_nodes upstreams = {0};
    mapped_columns mapped;
    if (named_upstreams(&upstreams, err, subject, json_get(arguments, "upstream")) < 0 ||
        map_columns(&mapped, err, subject, &upstreams) < 0)
        return -1;
    cJSON *list = json_put_array(result, "columns");
    vec_each (column, &mapped) {
        cJSON *entry = json_put_object(list, NULL);
        json_put_text(entry, "upstream", column.upstream->name);
        json_put_text(entry, "column", column.column.name);
        json_put_text(entry, "type", column.column.type);
        json_put_text(entry, "label", labels[column.mapping]);
        json_put_text(entry, "reason", column.reason);
        if (column.outputs.count)
            json_put_strings(entry, "outputs", &column.outputs);
    }
    return 0;
}

const struct tool tool_map_columns = {
    .name = "map_columns",
    .description =
        "Label each upstream column of a model: MAPPED (it reaches the output), "
        "UNMAPPED-INCLUDE (it has data and does not) or UNMAPPED-EXCLUDE (with a reason).",
    .schema = MODEL_TOOL_SCHEMA(",\"upstream\":{\"type\":\"array\",\"items\":{\"type\":\"string\"},"
                                "\"description\":\"Tables to map; default: all that it reads\"}"),
    .run = run,
};
