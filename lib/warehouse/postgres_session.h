/* One connection to PostgreSQL. Each statement runs in its own read-only transaction, which is
 * rolled back, and every setting is local to it: behind a pooler, a setting of the session would
 * pass to other clients. The whole transaction takes one round trip. */
#pragma once

#include <stdatomic.h>

#include "lib/warehouse/driver.h"
#include "lib/warehouse/postgres_api.h"
#include "lib/warehouse/postgres_profile.h"

struct postgres_session {
    const struct postgres_profile *profile;
    uint64_t timeout_ms;
    PGconn *connection; /* NULL until it is needed, and after it is lost */
    atomic_bool interrupted;
};

struct postgres_type {
    Oid oid;
    int modifier;
};

struct postgres_statement {
    const char *sql;
    const char *search_path; /* in place of the profile's; may be NULL */
    bool describe_only;      /* the server analyses it, and neither plans nor runs it */
    bool wants_analysis;
    /* Filled as it runs. */
    VEC(struct postgres_type) types;
    const char *analysis; /* the server's tree of it, with every name resolved; or NULL */
};

int postgres_connect(bool *may_clear, struct error *err, struct postgres_session *session);
void postgres_disconnect(struct postgres_session *session);
/* Leaves the columns' types NULL. Sets `*lost` when the connection failed, not the statement. */
int postgres_transact(struct collector *out, bool *lost, struct error *err,
                      struct postgres_session *session, struct postgres_statement *statement);
