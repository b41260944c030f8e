/* Merges saved JSON reports, such as those of a batch's shards. */
#pragma once

#include "orchestrator/report/result.h"

/* The projects of all the files, sorted by folder. A shard that has no file among them is added as
 * an incomplete project, so that a lost machine cannot look like a pass. */
cJSON *report_merge_files(struct error *err, struct arena *arena, const strings *paths);
