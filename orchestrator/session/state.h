/* A session and another environment's state: which nodes are deferred, and what selectors pick. */
#pragma once

#include "orchestrator/session/session.h"

/* From the options, else as dbt last built. The options then say the same, for the journal. */
int session_find_deferral(struct dbt_deferral *deferral, struct error *err,
                          struct session *session);
/* A `choose_deferred` for struct dbt_settings, whose context is the session. */
const bool *session_choose_deferred(struct error *err, struct arena *arena, void *context,
                                    struct manifest *manifest, const enum dbt_standing *standings);
/* Lets the manifest's selectors ask dbt and git. */
void session_serve_selectors(struct session *session, struct manifest *manifest);
