#include "orchestrator/dbt/units.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/digest.h"
#include "lib/base/text.h"

struct indexer {
    struct arena *arena;
    struct units *units;
    const char *shared; /* what every key includes */
    struct map by_id;   /* of units */
};

/* Whatever their order. */
static uint64_t digest_of_macros(const cJSON *macros)
{
    uint64_t sum = 0;
    json_each (macro, macros) {
        const char *text = json_text_or(macro, "macro_sql", "");
        sum +=
            digest_64(text, strlen(text)) * (digest_64(macro->string, strlen(macro->string)) | 1);
    }
    return sum;
}

static void add_fields(struct buf *text, const cJSON *node, const char *const *fields)
{
    for (; *fields; fields++) {
        const cJSON *value = json_get(node, *fields);
        buf_printf(text, "%s\n", value ? json_print(text->arena, value) : "");
    }
}

static struct unit *unit_of(struct indexer *indexer, cJSON *node);

static const char *key_of(struct indexer *indexer, struct unit *unit)
{
    struct arena *scratch = arena_new();
    struct buf text = buf_new(scratch);
    buf_printf(&text, "%s %s\n", indexer->shared, unit->id);
    add_fields(&text, unit->node,
               (const char *[]){"raw_code", "config", "test_metadata", "fqn", "alias", "schema",
                                "database", "columns", "description", "meta", "tags", NULL});
    strings parents = json_strings(scratch, json_get(json_get(unit->node, "depends_on"), "nodes"));
    vec_each (id, &parents) {
        cJSON *parent = map_get(&indexer->units->nodes, id);
        add_fields(&text, parent,
                   (const char *[]){"unique_id", "relation_name", "meta", "source_meta", "external",
                                    NULL});
        if (json_is(parent, "resource_type", "source"))
            add_fields(&text, parent, (const char *[]){"config", NULL});
        if (json_is(json_get(parent, "config"), "materialized", "ephemeral")) {
            const struct unit *inlined = unit_of(indexer, parent);
            buf_add(&text, inlined->key);
            unit->traits |= inlined->traits;
        }
    }
    const char *key = digest_hex(indexer->arena, text.text, text.length);
    arena_free(scratch);
    return key;
}

static struct unit *unit_of(struct indexer *indexer, cJSON *node)
{
    struct unit *unit = map_get(&indexer->by_id, node->string);
    if (unit)
        return unit;
    unit = NEW(indexer->arena, struct unit);
    *unit = (struct unit){.id = node->string, .node = node, .key = ""};
    map_put(indexer->arena, &indexer->by_id, unit->id, unit);

    const cJSON *config = json_get(node, "config");
    unit->traits = reach_of_node(indexer->units->reach, node);
    unit->is_incremental = json_is(config, "materialized", "incremental") &&
                           ((unit->traits & REACH_INCREMENTAL) ||
                            json_is(config, "incremental_strategy", "microbatch"));
    unit->key = key_of(indexer, unit);
    return unit;
}

struct units units_index(struct arena *arena, const cJSON *manifest, const struct inputs *inputs,
                         bool with_snapshots)
{
    struct units units = {.reach = reach_new(arena, json_get(manifest, "macros"), inputs)};
    struct indexer indexer = {.arena = arena, .units = &units};
    indexer.shared = arena_printf(arena, "%s %" PRIx64, inputs->setting,
                                  digest_of_macros(json_get(manifest, "macros")));
    json_each (node, json_get(manifest, "nodes"))
        map_put(arena, &units.nodes, node->string, node);
    json_each (source, json_get(manifest, "sources"))
        map_put(arena, &units.nodes, source->string, source);
    json_each (node, json_get(manifest, "nodes")) {
        const char *kind = json_text_or(node, "resource_type", "");
        if (cJSON_IsFalse(json_get(json_get(node, "config"), "enabled")))
            continue; /* a test of a disabled model, which dbt never compiles */
        if (TEXT_IS_ANY(kind, "model", "test") || (with_snapshots && text_equal(kind, "snapshot")))
            vec_push(arena, &units.list, unit_of(&indexer, node));
    }
    return units;
}
