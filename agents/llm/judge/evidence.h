/* The data that the LLM would otherwise spend its turns asking for. Values are masked as those of
 * its own queries are. */
#pragma once

#include "agents/llm/judge/agent.h"
#include "lib/base/buf.h"

/* Those of an upstream table that the model reads; all of them where its SQL does not parse. */
columns columns_in_use(struct subject *subject, const struct relation *relation);
/* A few rows of each upstream table, and how many NULLs its columns in use have. */
void evidence_add_upstream(struct buf *out, struct agent *agent, struct subject *subject);
/* The same of the model's own table. */
void evidence_add_rows(struct buf *out, struct agent *agent, struct subject *subject);
/* For a finding about a repeated key, the whole rows behind some of the keys. */
void evidence_add_repeats(struct buf *out, struct agent *agent, struct subject *subject,
                          const cJSON *finding);
/* Cuts the long cells of a sample, which may be NULL. */
void sample_shorten(struct arena *arena, const cJSON *sample);
