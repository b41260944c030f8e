/* YML entries under `models:` that have no model. dbt only warns of them, and leaves them out of
 * the manifest, so they are found in the files. */
#pragma once

#include "lib/dbt/manifest.h"

struct dbt_orphan {
    const char *name, *file; /* `file` is relative to the project */
};
typedef VEC(struct dbt_orphan) dbt_orphans;

/* Reads the YML files below `model_paths` (dbt_project.model_paths). Disabled models and the models
 * of packages count as present. A file that cannot be read is left to dbt to report. */
dbt_orphans dbt_orphans_find(struct arena *arena, const struct manifest *manifest,
                             const char *project_dir, const strings *model_paths);
