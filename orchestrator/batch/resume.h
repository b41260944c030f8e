/* Each project of a batch keeps its result until the whole batch has ended, so that a batch that
 * was cut short and is run again passes over the projects that it had finished. */
#pragma once

#include "orchestrator/session/session.h"

/* The kept result, if it is under a day old and was made with these options; else NULL. It is
 * `current` when no file, commit or DuckDB database has changed since. */
cJSON *resume_find(bool *current, struct arena *arena, struct session *session);
/* A result that cannot be kept is only worked out again. */
void resume_keep(struct session *session, const cJSON *result);
void resume_forget(const char *dir);
