/* What the files that load a manifest share. Nothing outside lib/dbt includes this. */
#pragma once

#include "lib/dbt/json_scan.h"
#include "lib/dbt/manifest.h"

/* A node as read, with the ids that become pointers once every node is known. */
struct unlinked_node {
    struct dbt_node *node;
    strings parent_ids;
    const char *attached_id;
    bool disabled;
};
typedef VEC(struct unlinked_node) unlinked_nodes;

/* Consumes one node. `node` is NULL in the result if it has no id. */
struct unlinked_node manifest_scan_node(struct arena *arena, struct json_scan *scan);
/* Links, orders and indexes the nodes. Fails on a cycle. */
int manifest_link(struct error *err, struct arena *arena, struct manifest *manifest,
                  unlinked_nodes *unlinked);

/* The keys that the node's own JSON declares: constraints and unique_key. */
void keys_read(struct arena *arena, struct dbt_node *node, const cJSON *json);
/* Adds the keys that its tests declare, and ranks them all. */
void keys_finish(struct arena *arena, struct dbt_node *node);
void waivers_read(struct arena *arena, struct dbt_node *node);

/* A copy without surrounding quotes. `quoted` may be NULL. */
const char *name_unquote(bool *quoted, struct arena *arena, const char *name);
/* A copy with forward slashes. NULL gives NULL. */
const char *path_from_manifest(struct arena *arena, const char *path);
unsigned jinja_inputs_of(const char *text, size_t length);
