/* The folder verified/ of a project, which holds expected rows and pins, and what their checks
 * share. */
#pragma once

#include "agents/facts/subject.h"

#define VERIFIED_FOLDER "verified"
#define EXPECTED_SUFFIX ".csv"
#define PIN_SUFFIX ".pin.json"

/* Such as "verified/orders.csv". */
const char *verified_file(struct arena *arena, const struct dbt_node *model, const char *suffix);
/* The same for its expected rows, in the case in which that file was saved. */
const char *verified_expected_file(struct arena *arena, const char *project_dir,
                                   const struct dbt_node *model);
/* Sets `text` to NULL, without a failure, when there is no such file. */
int verified_read(const char **text, size_t *length, struct error *err, struct arena *arena,
                  const char *project_dir, const char *file, size_t limit);
/* A note for each file in the folder that no model claims, since nothing would check it. */
strings verified_strays(struct arena *arena, const struct manifest *manifest,
                        const char *project_dir);

/* Fails unless the model's table is built from its current SQL. */
int subject_require_table(struct error *err, struct subject *subject);
