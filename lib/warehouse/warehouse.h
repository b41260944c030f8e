/* The gateway's inside: answers db.h's requests from a warehouse. */
#pragma once

#include "lib/warehouse/db.h"
#include "lib/warehouse/usage.h"

/* How many requests can run at once. */
enum { WAREHOUSE_SLOTS = 4 };

#define WAREHOUSE_BRIDGE_LOST "lost the bridge to dbt's adapter"

struct warehouse;

struct warehouse_config {
    const cJSON *output; /* the profile's; NULL for an empty DuckDB in memory */
    const char *project;
    const char *duckdb;  /* DuckDB's module, from duck_find_module */
    const char *scratch; /* where a large query may spill; may be NULL */
    strings readable;    /* data outside the project */
    uint64_t timeout_ms; /* for a server to enforce; warehouse_interrupt works everywhere */
    const cJSON *bridge; /* the rest of a bridge's greeting */
    int bridge_sockets[WAREHOUSE_SLOTS];
};

/* What a sandbox must leave open. */
struct warehouse_needs {
    strings readable;
    int server_port;
};

/* The profile's dialect, or an error that names an adapter we do not support. */
const struct dialect *warehouse_dialect(struct error *err, const cJSON *output);
/* Whether it is reached through dbt's own adapter, and not by a driver of ours. */
bool warehouse_is_bridged(const struct dialect *dialect);
/* Whether requests with this "op" are a warehouse's. */
bool warehouse_serves(const char *op);

/* Where DuckDB finds a path from a profile or from SQL, when dbt runs in the project's folder. */
const char *warehouse_local_path(struct arena *arena, const char *project, const char *path);

/* The half of opening that comes before the sandbox. Starts no thread. */
int warehouse_prepare(struct warehouse_needs *needs, struct error *err, struct arena *arena,
                      const struct warehouse_config *config);
/* Sets `*may_clear` when the failure is one that passes, such as a lock. The arena closes it. */
struct warehouse *warehouse_open(bool *may_clear, struct error *err, struct arena *arena,
                                 const struct warehouse_config *config);
/* Lets untrusted SQL read a relation. Over the bridge, the catalog has only these. */
void warehouse_allow(struct warehouse *warehouse, const char *database, const char *schema,
                     const char *name);
/* Fills `reply`, which may refer to memory in `arena`. One thread uses a slot at a time. */
int warehouse_serve(cJSON *reply, struct error *err, struct arena *arena,
                    struct warehouse *warehouse, int slot, const cJSON *request);
/* Whether, after this failure, the engine will answer nothing more. */
bool warehouse_is_spoiled(const struct error *err);
/* Makes the request in that slot fail soon. For any thread. */
void warehouse_interrupt(struct warehouse *warehouse, int slot);
/* Says that the request in that slot is not a quick one, so the engine may use more threads. */
void warehouse_hurry(struct warehouse *warehouse, int slot);
/* The driver's own, for tests that must write. */
void *warehouse_driver_state(const struct warehouse *warehouse);
