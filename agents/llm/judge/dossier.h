/* All that the LLM is told about one model, so that no turn goes on look-up. */
#pragma once

#include "agents/llm/judge/agent.h"
#include "lib/base/buf.h"

/* Adds <name>, the text cut to `limit` bytes, and </name>. Nothing for NULL or empty text. */
void dossier_add_part(struct buf *out, const char *name, const char *text, size_t limit);
/* The hunks alone; NULL if the texts are the same. */
const char *dossier_diff(struct arena *arena, const char *before, const char *after);
void dossier_add_task(struct buf *out, const struct workspace *workspace);
/* Its YML, spec, source and upstream tables. */
void dossier_add_model(struct buf *out, struct subject *subject);
/* One finding, which has its "check"; masked. */
void dossier_add_finding(struct buf *out, struct agent *agent, struct subject *subject,
                         const cJSON *finding, bool with_sample);
