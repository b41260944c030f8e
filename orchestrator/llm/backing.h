/* Has the LLM say what the task, the spec and the YML ask for. With no answer they ask for nothing.
 * What it decides is kept in the model's brief, for the guards:
 *   "first_spec"  the model's section of the spec, before any repair of this run added to it
 *   "is_meant"    the task asks for the author's edit, so no part of it may be taken back
 *   "unbacked"    the suggestions for FAILs that it did not back */
#pragma once

#include "orchestrator/loop/run.h"

/* After an inspection: a FAIL that only reports what the task asks for becomes a WARN. */
void excuse_what_was_asked(struct run *run, const records *models);

/* The words that back `plan`, a suggestion of `finding` among the record's results; or NULL. The
 * first call after an inspection asks about all of the model's suggestions. */
const char *suggestion_backing(struct run *run, const struct record *record,
                               const struct dbt_node *node, const char *check, const cJSON *finding,
                               const cJSON *plan);
