/* Has the LLM say what the task, the spec and the YML ask for. With no answer they ask for nothing.
 * What it decides is kept in the model's brief, for the guards:
 *   "first_spec"  the model's section of the spec, before any repair of this run added to it
 *   "is_meant"    the task asks for the author's edit, so no part of it may be taken back */
#pragma once

#include "orchestrator/loop/run.h"

/* After an inspection: a FAIL that only reports what the task asks for becomes a WARN. */
void excuse_what_was_asked(struct run *run, const records *models);

/* Has the LLM choose among the search's suggestions, which may change their order. One call decides
 * all that the model has, and each is decided once in a run. */
void suggestions_weigh(struct run *run, struct record *record);
/* The words that back this one, if the LLM chose it; or NULL. */
const char *suggestion_backing(const struct run *run, const struct repair *repair);
/* Whether it is the search's, awaits consent, and has not been answered with "none of these". */
bool suggestion_stands(struct run *run, const struct repair *repair);
