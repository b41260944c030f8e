/* What the LLM found and no run has made: its doubted edits, and its choices that nothing backs.
 * They are kept under .dbt-workflow/llm/suggestions/ for as long as the model's file is unchanged,
 * so that a later run, with or without the LLM, shows and accepts the same suggestions. */
#pragma once

#include "orchestrator/loop/run.h"

/* Each also puts it among the finding's repairs. `plan` is the guard's "suggestion". */
void keep_draft(struct run *run, struct record *record, struct finding *finding, const cJSON *plan);
void keep_choice(struct run *run, struct record *record, struct finding *finding,
                 const struct repair *repair);

/* Whether it is such an edit, and a guard found that it wipes something out. */
bool repair_destroys(const struct repair *repair);

/* Before an inspection: the LLM's findings whose edit --accept asks for are to be checked again. */
void kept_recall_claims(struct run *run, const records *models);
/* After it: puts all that is kept among the findings' repairs. */
void kept_offer(struct run *run, const records *models);
