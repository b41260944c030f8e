/* The supervisor's end of the gateway: the confined subprocess that holds the read-only warehouse
 * connections. */
#pragma once

#include "lib/warehouse/db.h"
#include "lib/warehouse/usage.h"

enum { GATEWAY_QUERY_TIMEOUT_MS = 300000 };

struct bridge;
struct gateway;
struct manifest;

struct gateway_spec {
    /* The profile's chosen output, rendered: {"type": "duckdb", "path": …}. */
    const cJSON *output;
    const char *project; /* its real path; relative paths in `output` start here */
    const char *python;  /* dbt's interpreter, whose DuckDB is used; NULL if dbt has none */
    strings readable;    /* files and folders outside the project that its SQL reads */
    strings closed;      /* files that it must not read, such as the profiles.yml in use */
    bool no_sandbox;
    uint64_t query_timeout_ms; /* 0 for the default */
    /* For a warehouse that is reached through dbt's adapter. Both must outlive the gateway. */
    struct bridge *bridge;
    const cJSON *run;              /* what bridge_engine.py's Run is made from */
    struct warehouse_usage *usage; /* to add to; may be NULL */
};

/* Returns at once, while the process loads. Refuses an adapter that we do not support.
 * Keeps no other pointer into `spec`. */
struct gateway *gateway_start(struct error *err, const struct gateway_spec *spec);
/* The readiness gate: SELECT 1. What can clear, such as a lock or a server that is starting, is
 * tried again with backoff for `patience_ms`. `on_wait` (may be NULL) is told why, once. */
int gateway_wait_ready(struct error *err, struct gateway *gateway, uint64_t patience_ms,
                       void (*on_wait)(const char *reason));
/* Adds a relation that untrusted SQL may read. Until then it may read none. */
void gateway_allow(struct gateway *gateway, const char *database, const char *schema,
                   const char *name);
/* Lets the project's own SQL read a file, folder or glob that lies outside the project. A new one
 * restarts the process, since a sandbox cannot widen; so never use it in a callback. */
void gateway_allow_files(struct gateway *gateway, const char *pattern);
/* Both of those, for every relation of the manifest and every data file that it names. */
void gateway_admit(struct gateway *gateway, const struct manifest *manifest);
/* Each call turns the loop until its reply comes, so never use it in a callback. */
struct db *gateway_db(struct gateway *gateway);

/* Whether a worker's request with this "op" is one to forward. */
bool gateway_serves(const char *op);
/* `on_reply` runs exactly once, perhaps before this returns. The reply lives only that long, and
 * is what the worker expects, even when it failed. A gateway that has died is started again.
 * Equal requests get one answer, for as long as the warehouse cannot change. With a NULL gateway
 * every request fails. */
void gateway_forward(struct gateway *gateway, const cJSON *request,
                     void (*on_reply)(void *context, const cJSON *reply), void *context);
/* Drops the replies still owed to `context`, and cancels their queries. Call it before freeing
 * a worker. Accepts NULL. */
void gateway_forget(struct gateway *gateway, const void *context);

/* Waits until the process is gone, and its lock with it, then frees it. Accepts NULL. */
void gateway_stop(struct gateway *gateway);

/* The hidden command `__gateway`. */
int gateway_main(void);
