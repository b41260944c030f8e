/* `dbt parse` and `dbt compile`, going on past a model that dbt refuses. Private to this folder. */
#pragma once

#include "orchestrator/dbt/call.h"

struct compiler {
    struct arena *arena;
    struct dbt *dbt;
    const struct dbt_project *project;
    const char *folder;
    cJSON *stand_ins;        /* see struct dbt_call */
    struct map parse_errors; /* a model's file: dbt's message */
    struct map errors;       /* unique id: dbt's message, from the last call */
    const char *abort;       /* why dbt gave up, if it did */
    enum dbt_access access;  /* of a compile */
    bool has_hooks;          /* see struct dbt_call */
};

/* Each gives dbt's new manifest. */
cJSON *compiler_parse(struct error *err, struct compiler *compiler);
cJSON *compiler_compile_nodes(struct error *err, struct compiler *compiler, const dbt_nodes *nodes,
                              bool full_refresh);
/* `ids` is NULL for every node, if guarded; else the manifest at `manifest_text` must list them. */
cJSON *compiler_compile(struct error *err, struct compiler *compiler, const strings *ids,
                        const char *manifest_text, bool full_refresh);
