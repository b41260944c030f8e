/* What one kind of warehouse must provide. A new warehouse is a driver and a dialect. */
#pragma once

#include "lib/base/map.h"
#include "lib/warehouse/db.h"
#include "lib/warehouse/hash_sieve.h"
#include "lib/warehouse/warehouse.h"

/* Collects a query's rows within its caps. */
struct collector {
    struct arena *arena;
    size_t max_rows, max_value_bytes, max_bytes;
    size_t enough_bytes; /* after which it takes no further row */
    struct rows rows;    /* the driver sets the columns */
    strings cells;
    size_t bytes;
    /* When set, the query gives one column of the dialect's hashes, and they go here instead. */
    struct hash_sieve *sieve;
};

/* With no caps. */
struct collector collector_new(struct arena *arena);
/* Asked before each row. False, noting that there were more, once it has enough. */
bool collector_wants_row(struct collector *collector);
/* Copies the next cell. `text` is NULL for NULL. */
int collector_add(struct error *err, struct collector *collector, const char *text, size_t length);

/* What untrusted SQL may read. */
struct permit {
    const char *database, *schema; /* the profile's, where a bare name is looked up */
    struct map relations;          /* of struct relation, by catalog_key */
};

/* An open warehouse. Each slot is a connection, which one thread uses at a time. */
struct connections {
    const char *database; /* the default */
    const char *schema;   /* the profile's, if that may have another key; else NULL */
    cJSON *unreachable;   /* attached databases that cannot be read: name → why */
    void *state;
};

struct driver {
    /* Before the sandbox: checks the profile, loads libraries and says what it must reach. */
    int (*prepare)(struct warehouse_needs *needs, struct error *err, struct arena *arena,
                   const struct warehouse_config *config);
    /* Sets `*may_clear` when the same call could succeed later. The arena closes it. */
    int (*open)(struct connections *out, bool *may_clear, struct error *err, struct arena *arena,
                const struct warehouse_config *config);
    /* One SELECT. With a permit the SQL is untrusted, and has passed the guard. */
    int (*query)(struct collector *out, struct error *err, void *state, int slot, const char *sql,
                 const struct permit *permit);
    int (*describe)(columns *out, struct error *err, struct arena *arena, void *state, int slot,
                    const char *sql);
    /* From another thread. */
    void (*interrupt)(void *state, int slot);
    void (*hurry)(void *state, int slot); /* the same; may be NULL */
    const char *catalog_sql;              /* rows as catalog_pack takes them */
    const char *search_path_sql; /* a row for each schema that a bare name is looked up in */

    /* The bridge's alone, which has no such SQL. `ask` passes it a request that holds none, and
     * `account` adds to a reply what the slot's last request cost. */
    const cJSON *(*ask)(struct error *err, struct arena *arena, void *state, int slot,
                        const cJSON *request);
    void (*account)(cJSON *reply, void *state, int slot);
};

extern const struct driver duck_driver, postgres_driver, bridge_driver;

/* A setting that the profile may give as a string, a number or a boolean; or NULL. */
const char *profile_scalar(struct arena *arena, const cJSON *value);
