/* The project as a worker sees it, made from its job:
 *
 *   {"role", "dir", "manifest", "adapter", "target_path", "model_paths", "task", "domain" and
 * "vocabulary" (YAML), "spec" (text), "llm": bool, "llm_no_rows": bool, "base_manifest", "models":
 * [{"id", "change", "in_scope", "base_text", "build_error", "left_stale"}]}
 *
 * A role may add fields of its own. The supervisor can open one too, on its own gateway. */
#pragma once

#include "agents/facts/domain.h"
#include "agents/facts/vocabulary.h"
#include "lib/base/channel.h"
#include "lib/dbt/manifest.h"
#include "lib/sql/tree.h"
#include "lib/warehouse/db.h"

struct workspace {
    struct arena *arena;
    const cJSON *job;
    const char *dir, *task;
    const struct manifest *manifest;
    struct db *db;
    struct channel *channel; /* to the supervisor; NULL in the supervisor */
    /* In a worker: what takes personal values out of all that it emits. */
    struct outgoing *outgoing;
    const cJSON *(*mask)(struct outgoing *outgoing, struct arena *arena, const cJSON *value);
    const struct spec *spec;     /* never NULL */
    const struct domain *domain; /* NULL when none was named */
    const struct vocabulary *words;
    dbt_nodes models; /* those of the job, parents first */

    struct map briefs;      /* each entry of "models", by id */
    struct map glances;     /* by the relation's SQL */
    struct map keys, trees; /* by a node's id; see agents/facts/keys.h and columns.h */
    struct map sealed;      /* see agents/proof/sealed.c */
    const struct catalog *catalog;
    struct known_freshness *freshness; /* see agents/facts/freshness.c */
    const struct manifest *base_manifest;
};

/* `manifest` may be NULL, and is then read from the job's path. */
struct workspace *workspace_open(struct error *err, struct arena *arena, const cJSON *job,
                                 struct db *db, const struct manifest *manifest);
/* Asked for once. */
const struct catalog *workspace_catalog(struct error *err, struct workspace *workspace);
/* The node's table or view; NULL if it has none. The catalog must have been loaded. */
const struct relation *workspace_relation(const struct workspace *workspace,
                                          const struct dbt_node *node);
/* Parsed, and bound to the catalog's relations. */
struct sql *workspace_read_sql(struct error *err, struct arena *arena,
                               const struct workspace *workspace, const char *text);
/* The model, seed, snapshot or source that a table in a FROM clause is; NULL for any other. */
const struct dbt_node *workspace_node_of(const struct workspace *workspace,
                                         const struct source *source);
/* Hands a value to the supervisor, which collects them in order. */
int workspace_emit(struct error *err, struct workspace *workspace, const cJSON *value);

/* The nodes whose tables a model reads: its parents, with each ephemeral one replaced by its own.
 */
dbt_nodes upstream_relations(struct arena *arena, const struct dbt_node *node);
bool node_is_built_from(const struct workspace *workspace, struct arena *arena,
                        const struct dbt_node *node, const struct dbt_node *ancestor);
