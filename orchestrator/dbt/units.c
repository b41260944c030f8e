#include "orchestrator/dbt/units.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/digest.h"
#include "lib/base/text.h"

enum { INTROSPECTS = 1, ASKS_INCREMENTAL = 2 };

/* Every macro that a call of one name may reach: any package's, and default__name and its like. */
struct macro_name {
    strings texts;
    bool is_custom, is_scanned;
    unsigned traits;
};

struct indexer {
    struct arena *arena;
    struct units *units;
    const char *shared; /* what every key includes */
    struct map by_id;   /* of units */
};

static unsigned traits_of_template(struct indexer *indexer, const char *text);

static unsigned traits_of_word(struct indexer *indexer, const char *word, const char *rest)
{
    if (TEXT_IS_ANY(word, "is_incremental", "should_full_refresh", "FULL_REFRESH"))
        return ASKS_INCREMENTAL;
    if (TEXT_IS_ANY(word, "run_query", "statement", "load_result", "run_started_at",
                    "invocation_id", "graph", "selected_resources", "now", "today", "utcnow"))
        return INTROSPECTS;
    if (text_equal(word, "adapter"))
        return text_starts_with(rest, ".dispatch") || text_starts_with(rest, ".quote")
                   ? 0
                   : INTROSPECTS;
    struct macro_name *name = map_get(&indexer->units->macros, word);
    if (name && !name->is_scanned) {
        name->is_scanned = true;
        vec_each (text, &name->texts)
            name->traits |= traits_of_template(indexer, text);
    }
    return name ? name->traits : 0;
}

/* From the words in its Jinja tags. depends_on.macros will not do: it lacks the calls that sit
 * under `if execute`. A word that is no call errs on the safe side. */
static unsigned traits_of_template(struct indexer *indexer, const char *text)
{
    unsigned traits = 0;
    const char *closer = NULL;
    char quote = 0;
    for (const char *at = text; *at; at++) {
        if (!closer) {
            if (at[0] == '{' && (at[1] == '{' || at[1] == '%'))
                closer = at[1] == '{' ? "}}" : "%}";
        } else if (!quote && text_starts_with(at, closer)) {
            closer = NULL;
        } else if ((*at == '\'' || *at == '"') && at[-1] != '\\' && (!quote || quote == *at)) {
            quote = (char)(quote ? 0 : *at);
        } else if (isalpha((unsigned char)*at) || *at == '_') {
            char word[128] = "";
            for (size_t n = 0; isalnum((unsigned char)*at) || *at == '_'; at++)
                if (n < sizeof word - 1)
                    word[n++] = *at;
            traits |= traits_of_word(indexer, word, at);
            at--;
        }
    }
    return traits;
}

static void list_macro(struct indexer *indexer, const char *bare_name, const cJSON *macro)
{
    struct macro_name *name = map_get(&indexer->units->macros, bare_name);
    if (!name) {
        name = NEW(indexer->arena, struct macro_name);
        map_put(indexer->arena, &indexer->units->macros, bare_name, name);
    }
    vec_push(indexer->arena, &name->texts, json_text_or(macro, "macro_sql", ""));
    name->is_custom |= !json_is(macro, "package_name", "dbt");
}

/* Gives a digest of them all, whatever their order. */
static uint64_t index_macros(struct indexer *indexer, const cJSON *macros)
{
    uint64_t sum = 0;
    json_each (macro, macros) {
        const char *name = json_text_or(macro, "name", ""), *variant = strstr(name, "__");
        const char *text = json_text_or(macro, "macro_sql", "");
        list_macro(indexer, name, macro);
        if (variant)
            list_macro(indexer, variant + 2, macro);
        sum +=
            digest_64(text, strlen(text)) * (digest_64(macro->string, strlen(macro->string)) | 1);
    }
    return sum;
}

bool units_macro_is_custom(const struct units *units, const char *name)
{
    const struct macro_name *macro = map_get(&units->macros, name);
    return !macro || macro->is_custom;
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
            unit->introspects |= inlined->introspects;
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

    const cJSON *config = json_get(node, "config"), *test = json_get(node, "test_metadata");
    unsigned traits = traits_of_template(indexer, json_text_or(node, "raw_code", ""));
    if (test)
        traits |= traits_of_template(indexer, json_print(indexer->arena, test));
    unit->introspects = traits & INTROSPECTS;
    unit->is_incremental =
        json_is(config, "materialized", "incremental") &&
        ((traits & ASKS_INCREMENTAL) || json_is(config, "incremental_strategy", "microbatch"));
    unit->key = key_of(indexer, unit);
    return unit;
}

struct units units_index(struct arena *arena, const cJSON *manifest, const struct inputs *inputs,
                         bool with_snapshots)
{
    struct units units = {0};
    struct indexer indexer = {.arena = arena, .units = &units};
    indexer.shared = arena_printf(arena, "%s %" PRIx64, inputs->setting,
                                  index_macros(&indexer, json_get(manifest, "macros")));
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
