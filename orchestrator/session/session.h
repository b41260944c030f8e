/* One open project: its settings, its manifest, its dbt and its gateway. */
#pragma once

#include "agents/facts/workspace.h"
#include "lib/dbt/base.h"
#include "orchestrator/cli/options.h"
#include "orchestrator/dbt/dbt.h"
#include "orchestrator/gateway/gateway.h"

struct session {
    struct arena *arena;
    struct options options; /* with the project's settings applied */
    const struct dbt_project *project;
    const struct dbt_profile *profile;
    struct dbt *dbt;
    const struct dbt_deferral *deferral;
    struct llm_service *llm;         /* NULL when it is off */
    const char *domain, *vocabulary; /* their YAML; NULL when none was named */
    const char *spec_path;           /* absolute */
    bool compares_with_base;         /* so session_refresh opens it while it waits */

    /* Set by session_load. The next load frees these, and every node with them. */
    struct arena *manifest_arena;
    const char *manifest_path;
    const struct manifest *manifest;

    struct gateway *gateway; /* NULL while disconnected */
    bool ready;
    struct arena *bridge_arena; /* see session_bridge */
    struct bridge *bridge;
    cJSON *run;                   /* what the bridge is told of this run */
    struct warehouse_usage usage; /* of all its gateways */
    struct concealer *concealer;  /* see conceal.h */
    struct dbt_base *base;        /* see session_base */
};

/* Reads the project's settings and profile; starts nothing. Closed with the arena. */
struct session *session_open(struct error *err, struct arena *arena, const struct options *options,
                             const char *dir);
/* Brings the manifest up to date with the files. It may run dbt. */
int session_load(struct error *err, struct session *session);
/* NULL for a warehouse that needs none. It outlasts the session's gateways. */
struct bridge *session_bridge(struct session *session);
/* Starts the gateway if need be, and passes the readiness gate. */
int session_connect(struct error *err, struct session *session);
/* The same to a DuckDB in memory, in place of the warehouse. It serves to judge syntax. */
int session_connect_empty(struct error *err, struct session *session);
/* session_load and session_connect, with the gateway starting while the manifest loads. */
int session_refresh(struct error *err, struct session *session);
/* Ends the gateway, and with it the lock on the database. */
void session_disconnect(struct session *session);
/* Disconnects unless dbt runs through the shim, which alone can compile beside a reader. */
void session_yield_to_dbt(struct session *session);

/* "statements" and, where the bridge measured them, "engine_ms" and "bytes". */
void session_put_usage(cJSON *project, const struct session *session);

/* The revision of --base, opened on first use. */
struct dbt_base *session_base(struct error *err, struct session *session);
/* The spec's text now; NULL, without a failure, when there is no such file. */
int session_read_spec(const char **text, struct error *err, struct arena *arena,
                      const struct session *session);
/* A job with everything but its role and its models: see agents/facts/workspace.h. */
cJSON *session_job(struct error *err, struct arena *arena, struct session *session);
