/* Two revisions of a project, node beside node, and what the rules found between them. */
#pragma once

#include "agents/facts/vocabulary.h"
#include "lib/dbt/manifest.h"
#include "lib/warehouse/db.h"

enum side { BASE, HEAD };

/* One node in both revisions. Either side may be NULL. */
struct pair {
    const struct dbt_node *node[2];
    uint64_t identity; /* the same on both sides, whatever the node is called */
    struct shape *shape[2];
    bool looks_alike; /* its readers see the same columns and keys on both sides */
};
typedef VEC(struct pair *) pairs;
typedef VEC(struct verdict *) verdicts;

struct changed_file {
    const char *file, *change; /* "created", "modified" or "deleted" */
    const char *old_text;      /* of a seed */
};

struct review {
    struct arena *arena;
    struct db *db;
    const char *project_dir;
    const struct vocabulary *words;
    const struct manifest *manifest[2]; /* HEAD is NULL when dbt cannot parse the working tree */
    VEC(struct changed_file *) files;
    struct map files_by_name;

    pairs pairs;         /* parents first; then the nodes that are gone */
    struct pair **of[2]; /* by a node's index */
    verdicts verdicts;
    strings notes;
    bool needs_engine; /* a rule asked DuckDB, which a job without "data" may lack */
};

/* Matches the nodes of the two manifests, by id, or as a model that was renamed. */
void review_pair_nodes(struct review *review);
void review_apply_rules(struct review *review, struct pair *pair);
/* For a working tree that dbt refuses with this message. */
void review_unparsed(struct review *review, const char *message);

struct pair *pair_of(const struct review *review, enum side side, const struct dbt_node *node);
/* The working tree's node, or else the base's. */
const struct dbt_node *pair_node(const struct pair *pair);
/* Whether the node is on both sides. */
bool pair_is_whole(const struct pair *pair);
/* Whether its own source text differs. */
bool pair_was_edited(const struct pair *pair);
/* Whether the working tree has this node of the base, but disabled. */
bool node_is_disabled(const struct review *review, const struct dbt_node *node);
/* Whether dbt failed to compile it. One that was not given to dbt is only unreadable. */
bool node_is_broken(const struct dbt_node *node);
/* Whether it is a model or a snapshot. */
bool pair_has_query(const struct pair *pair);
/* Whether it is an incremental model on both sides, so that it has stored rows and keeps them. */
bool pair_is_incremental(const struct pair *pair);
/* The names of the macros that it calls and whose text has changed. */
strings pair_changed_macros(const struct review *review, const struct pair *pair);
/* A setting as text, with a list's items sorted and joined; "" when it is not set. */
const char *node_setting(struct arena *arena, const struct dbt_node *node, const char *key);
/* Its on_schema_change, with dbt's default. */
const char *node_schema_policy(struct arena *arena, const struct dbt_node *node);
/* Its value on both sides; false when they agree, or a side is absent. */
bool pair_setting_changed(const char *values[2], struct arena *arena, const struct pair *pair,
                          const char *key);
