/* What the two checks of incremental models share. */
#pragma once

#include "agents/replay/replay.h"

/* Else the check does not apply, and says so. */
bool require_incremental(struct subject *subject);
/* Gives a finding its numbers, rows and weight. It points at `setting` of the model's config, where
 * that is given and in its file, and else at the step's filter. */
void finding_show_difference(cJSON *finding, const struct replay *replay,
                             const struct difference *difference, const char *setting);
