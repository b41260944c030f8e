/* Runs workers, all at once, and serves their requests. Everything that they say is untrusted. */
#pragma once

#include "orchestrator/session/session.h"

struct assignment {
    const char *role;
    const cJSON *job; /* from session_job */

    cJSON *emitted; /* what it handed over, in order; also when it then failed */
    bool failed;
    bool crashed; /* it died or hung, twice; else it gave the failure itself */
    struct error failure;
};

/* The session must be connected. A worker that crashes or hangs is started once more. */
void dispatch(struct arena *arena, struct session *session, struct assignment *assignments,
              size_t count);
/* One worker, which must emit a value; gives the last. */
cJSON *dispatch_one(struct error *err, struct arena *arena, struct session *session,
                    const char *role, const cJSON *job);
