#include "orchestrator/dbt/defer.h"

#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "orchestrator/dbt/fresh.h"

#define DEFERRED "deferred_from" /* the node's own place; manifest_node.c has the same key */

static const char *const PLACE[] = {"database", "schema", "alias", "relation_name"};

static void copy_place(cJSON *to, const cJSON *from)
{
    for (size_t i = 0; i < COUNT_OF(PLACE); i++)
        if (!json_put_copy(to, PLACE[i], json_get(from, PLACE[i])))
            json_put(to, PLACE[i], cJSON_CreateNull());
}

bool defer_has(const cJSON *node)
{
    return json_get(node, DEFERRED) != NULL;
}

const char *defer_state_code(const cJSON *node)
{
    return json_text(json_get(node, DEFERRED), "state_code");
}

void defer_take_back(cJSON *manifest)
{
    json_each (node, json_get(manifest, "nodes")) {
        if (!defer_has(node))
            continue;
        copy_place(node, json_get(node, DEFERRED));
        cJSON_DeleteItemFromObjectCaseSensitive(node, DEFERRED);
    }
}

static bool is_ephemeral(const cJSON *node)
{
    return json_is(json_get(node, "config"), "materialized", "ephemeral");
}

static bool can_be_referred_to(const cJSON *node)
{
    return TEXT_IS_ANY(json_text_or(node, "resource_type", ""), "model", "seed", "snapshot");
}

/* As dbt's merge_from_artifact. A state that names the node's own relation changes nothing. */
static bool stands_in_for(const cJSON *theirs, const cJSON *node)
{
    if (!theirs || !can_be_referred_to(node))
        return false;
    return is_ephemeral(node) ||
           (!is_ephemeral(theirs) && json_text(theirs, "relation_name") &&
            !json_is(node, "relation_name", json_text(theirs, "relation_name")));
}

static const char *checksum_of(const cJSON *node)
{
    return json_text(json_get(node, "checksum"), "checksum");
}

/* Leaves the answer in the handle, for the base revision and for builds. */
static int choose(struct error *err, struct arena *arena, struct dbt *dbt, const cJSON *json,
                  const struct map *state)
{
    const char *text = json_print(arena, json);
    struct manifest *manifest = manifest_parse(err, arena, text, strlen(text));
    if (!manifest)
        return -1;
    enum dbt_standing *standings = NEW_ARRAY(arena, enum dbt_standing, manifest->nodes.count);
    json_each (node, json_get(json, "nodes")) {
        const cJSON *theirs = map_get(state, node->string);
        const struct dbt_node *known = manifest_by_id(manifest, node->string);
        if (known && stands_in_for(theirs, node))
            standings[known->index] = text_equal(checksum_of(theirs), checksum_of(node))
                                          ? DBT_AS_IN_STATE
                                          : DBT_DIFFERS_FROM_STATE;
    }
    const bool *chosen =
        dbt->settings.choose_deferred(err, arena, dbt->settings.context, manifest, standings);
    if (!chosen)
        return -1;
    dbt->deferred = dbt->not_deferred = (struct map){0};
    vec_each (node, &manifest->nodes)
        if (node->kind <= DBT_SNAPSHOT)
            map_put(dbt->arena, chosen[node->index] ? &dbt->deferred : &dbt->not_deferred,
                    arena_strdup(dbt->arena, node->id),
                    arena_strdup(dbt->arena, node->relation_name ? node->relation_name : ""));
    return 0;
}

/* One that the change has moved keeps its place at the base, or a review would not see the move. */
static bool is_deferred(const struct dbt *dbt, const cJSON *node)
{
    const char *relation = map_get(&dbt->deferred, node->string);
    if (relation)
        return text_equal(relation, json_text_or(node, "relation_name", ""));
    return !map_get(&dbt->not_deferred, node->string);
}

/* Under --favor-state, dbt then defers exactly these, whatever else a call selects or finds. */
static int write_state(struct error *err, struct arena *arena, cJSON *state, const struct map *kept,
                       const char *folder)
{
    json_each (section, state) {
        if (!cJSON_IsObject(section) || TEXT_IS_ANY(section->string, "metadata", "functions"))
            continue;
        for (cJSON *entry = section->child, *next; entry; entry = next) {
            next = entry->next;
            if (!text_equal(section->string, "nodes") || !map_get(kept, entry->string))
                cJSON_Delete(cJSON_DetachItemViaPointer(section, entry));
        }
    }
    const char *text = json_print(arena, state);
    return file_replace_unsynced(err, path_join(arena, folder, "manifest.json"), text,
                                 strlen(text));
}

int defer_apply(struct error *err, struct arena *arena, struct dbt *dbt, cJSON *manifest,
                bool is_base, const char *folder)
{
    const char *from =
        path_join(arena, dbt->settings.project->dir, dbt->settings.deferral.defer_to);
    cJSON *state = artifact_read(err, arena, from, "manifest.json");
    if (state && !cJSON_IsObject(json_get(state, "nodes")))
        error_format(err, "the manifest.json in \"%s\" is not dbt's", from);
    if (!cJSON_IsObject(json_get(state, "nodes")))
        return error_context(err, "cannot defer");
    struct map theirs_by_id = {0}, kept = {0};
    json_each (node, json_get(state, "nodes"))
        map_put(arena, &theirs_by_id, node->string, node);
    if (!is_base && choose(err, arena, dbt, manifest, &theirs_by_id) < 0)
        return -1;
    json_each (node, json_get(manifest, "nodes")) {
        const cJSON *theirs = map_get(&theirs_by_id, node->string);
        if (!stands_in_for(theirs, node) || !is_deferred(dbt, node))
            continue;
        cJSON *own = json_put_object(node, DEFERRED);
        copy_place(own, node);
        if (is_ephemeral(node))
            continue;
        copy_place(node, theirs);
        if (!cJSON_IsFalse(json_get(theirs, "extra_ctes_injected")))
            json_put_text(own, "state_code", json_text(theirs, "compiled_code"));
        map_put(arena, &kept, node->string, node);
    }
    return write_state(err, arena, state, &kept, folder);
}

bool defer_fits_code(const struct units *units, const cJSON *node, const char *code)
{
    struct arena *arena = arena_new();
    struct map seen = {0};
    VEC(const cJSON *) readers = {0};
    vec_push(arena, &readers, node);
    bool fits = code != NULL;
    vec_each (reader, &readers) {
        json_each (id, json_get(json_get(reader, "depends_on"), "nodes")) {
            const cJSON *parent =
                cJSON_IsString(id) ? map_get(&units->nodes, id->valuestring) : NULL;
            if (!can_be_referred_to(parent) || !map_add_once(arena, &seen, id->valuestring))
                continue;
            if (is_ephemeral(parent))
                vec_push(arena, &readers, parent);
            else
                fits = fits && strstr(code, json_text_or(parent, "relation_name", ""));
        }
    }
    arena_free(arena);
    return fits;
}
