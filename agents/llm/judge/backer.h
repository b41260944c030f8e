/* The role "backer": the LLM says whether what is written down backs a choice, in one call with no
 * tools. The job lists one model, and has
 *   "questions": [{"finding": with its "check", "options": [repair, as remedy.h has it]}]
 * With "asks_task" there are no options, and the question is whether the task asks for the very
 * change that the finding reports. It emits [{"choice", "backed_by": text}], one for each
 * question. Choice 0 is "none of these", and an empty object is no answer. A choice that no words
 * back has no "backed_by". */
#pragma once

#include "agents/facts/workspace.h"

int backer_run(struct error *err, struct workspace *workspace);
