/* A manifest from a list of queries. */
#pragma once

#include "lib/base/text.h"
#include "lib/dbt/manifest.h"
#include "tests/unit/memory_db.h"

#define TODAY "2024-05-06"

struct model {
    const char *name, *sql;
};

/* Each model's parents are the earlier ones that it names. One with no SQL is a source, and
 * one whose name starts with `stored` is a table. */
static inline const struct manifest *manifest_of(struct arena *arena, const struct model *models,
                                                 size_t count)
{
    static const char start[] =
        "{\"metadata\": {\"dbt_schema_version\": "
        "\"https://schemas.getdbt.com/dbt/manifest/v12.json\","
        "\"project_name\": \"p\", \"adapter_type\": \"duckdb\", \"run_started_at\": \"" TODAY
        "T08:00:00Z\"}, \"nodes\": {}, \"sources\": {}}";
    struct error err;
    cJSON *json = json_parse(&err, arena, start, strlen(start));
    for (size_t i = 0; i < count; i++) {
        const char *name = models[i].name, *kind = models[i].sql ? "model" : "source";
        const char *id = arena_printf(arena, "%s.p.%s", kind, name);
        cJSON *node = json_put_object(json_get(json, models[i].sql ? "nodes" : "sources"), id);
        const char *const texts[][2] = {{"unique_id", id},
                                        {"resource_type", kind},
                                        {"name", name},
                                        {"alias", name},
                                        {"identifier", name},
                                        {"package_name", "p"},
                                        {"database", "memory"},
                                        {"schema", "main"},
                                        {"relation_name", name},
                                        {"source_name", "s"},
                                        {"raw_code", models[i].sql},
                                        {"compiled_code", models[i].sql},
                                        {"original_file_path", name}};
        for (size_t field = 0; field < COUNT_OF(texts); field++)
            json_put_text(node, texts[field][0], texts[field][1]);
        json_put_text(json_put_object(node, "config"), "materialized",
                      text_starts_with(name, "stored") ? "table" : "view");
        cJSON *parents = json_put_array(json_put_object(node, "depends_on"), "nodes");
        for (size_t j = 0; j < i; j++)
            if (text_mentions(models[i].sql, models[j].name))
                json_put_text(parents, NULL,
                              arena_printf(arena, "%s.p.%s", models[j].sql ? "model" : "source",
                                           models[j].name));
    }
    const char *text = json_print(arena, json);
    const struct manifest *manifest = manifest_parse(&err, arena, text, strlen(text));
    if (!manifest)
        memory_db_die(err.message);
    return manifest;
}
