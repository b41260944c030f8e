/* What a project shares with others, so that a batch never runs two that would collide.
 * Claims are {"writes": [names], "reads": [names]}. */
#pragma once

#include "orchestrator/session/session.h"

/* Whether the command may edit files and rebuild tables. */
bool command_builds(const struct options *options);
cJSON *claims_of(struct arena *arena, const struct session *session);
/* Either may be NULL, which claims nothing. */
bool claims_collide(const cJSON *left, const cJSON *right);
