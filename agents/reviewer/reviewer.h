/* The reviewer as others call it. docs/reports.md lists what it hands over. */
#pragma once

#include "agents/facts/workspace.h"

/* The worker's role. Its job adds to agents/facts/workspace.h:
 *   "base_manifest"  a path; absent when the project is new
 *   "unparsed"       dbt's message when it refuses the working tree; "manifest" is then the base's
 *   "files"          [{"file", "change", "old_text"}], the last for seeds
 *   "data"           whether to run both versions */
int reviewer_run(struct error *err, struct workspace *workspace);

/* The blast radius of one edit: the names of the models, snapshots and exposures that read what
 * differs between two compiled versions of `model`, nearest first. With a NULL version, all that
 * stand on it. The names are copied into `arena`. */
strings review_impact(struct arena *arena, struct db *db, const char *project_dir,
                      const struct manifest *manifest, const struct dbt_node *model,
                      const char *sql_before, const char *sql_after);
