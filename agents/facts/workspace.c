#include "agents/facts/workspace.h"

#include "lib/base/text.h"
#include "spec/spec.h"

struct workspace *workspace_open(struct error *err, struct arena *arena, const cJSON *job,
                                 struct db *db, const struct manifest *manifest)
{
    struct workspace *workspace = NEW(arena, struct workspace);
    *workspace = (struct workspace){.arena = arena,
                                    .job = job,
                                    .dir = json_text_or(job, "dir", "."),
                                    .task = json_text(job, "task"),
                                    .manifest = manifest,
                                    .db = db};
    if (!manifest &&
        !(workspace->manifest = manifest_read(err, arena, json_text_or(job, "manifest", ""))))
        return NULL;
    if (!(workspace->spec = spec_parse(err, arena, json_text(job, "spec"))))
        return NULL;
    if (!(workspace->words =
              vocabulary_parse(err, arena, "the vocabulary", json_text(job, "vocabulary"))))
        return NULL;
    const char *domain = json_text(job, "domain");
    if (domain && !(workspace->domain = domain_parse(err, arena, "the domain", domain)))
        return NULL;
    json_each (brief, json_get(job, "models")) {
        const char *id = json_text_or(brief, "id", "");
        struct dbt_node *node = manifest_by_id(workspace->manifest, id);
        if (!node) {
            error_set(err, "the manifest has no node \"%s\"", id);
            return NULL;
        }
        vec_push(arena, &workspace->models, node);
        map_put(arena, &workspace->briefs, node->id, brief);
    }
    return workspace;
}

const struct catalog *workspace_catalog(struct error *err, struct workspace *workspace)
{
    if (!workspace->catalog)
        workspace->catalog = db_catalog(err, workspace->arena, workspace->db);
    return workspace->catalog;
}

const struct relation *workspace_relation(const struct workspace *workspace,
                                          const struct dbt_node *node)
{
    if (!dbt_node_has_relation(node))
        return NULL;
    return catalog_find(workspace->catalog, node->database, node->schema, node->alias);
}

struct sql *workspace_read_sql(struct error *err, struct arena *arena,
                               const struct workspace *workspace, const char *text)
{
    struct sql_resolver resolver = sql_catalog_resolver(workspace->catalog);
    return db_read_sql(err, arena, workspace->db, text, &resolver);
}

const struct dbt_node *workspace_node_of(const struct workspace *workspace,
                                         const struct source *source)
{
    const struct manifest *manifest = workspace->manifest;
    if (source->cte && source->cte->ephemeral) {
        const struct dbt_node *named = manifest_by_name(manifest, source->cte->ephemeral);
        if (named && dbt_node_is(named, "ephemeral"))
            return named;
        vec_each (node, &manifest->nodes)
            if (dbt_node_is(node, "ephemeral") && text_equal(node->alias, source->cte->ephemeral))
                return node;
    }
    return source->kind == SOURCE_RELATION ? manifest_by_path(manifest, &source->path) : NULL;
}

int workspace_emit(struct error *err, struct workspace *workspace, const cJSON *value)
{
    struct arena *arena = arena_new();
    cJSON *message = json_object(arena);
    json_put_text(message, "op", "emit");
    cJSON_AddItemReferenceToObject(message, "value",
                                   (cJSON *)workspace->mask(workspace->outgoing, arena, value));
    int rc = channel_send(err, workspace->channel, message);
    arena_free(arena);
    return rc;
}

dbt_nodes upstream_relations(struct arena *arena, const struct dbt_node *node)
{
    dbt_nodes found = {0}, inlined = dbt_node_inlined(arena, node);
    struct map seen = {0};
    vec_each (reader, &inlined)
        vec_each (parent, &reader->parents)
            if (dbt_node_has_relation(parent) && map_add_once(arena, &seen, parent->id))
                vec_push(arena, &found, parent);
    return found;
}

bool node_is_built_from(const struct workspace *workspace, struct arena *arena,
                        const struct dbt_node *node, const struct dbt_node *ancestor)
{
    struct dbt_node *start = (struct dbt_node *)node;
    dbt_nodes ancestors =
        manifest_ancestors(arena, workspace->manifest, &(dbt_nodes){&start, 1, 1});
    return vec_has(&ancestors, ancestor);
}
