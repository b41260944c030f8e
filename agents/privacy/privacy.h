/* Takes values out of what goes to the LLM: personal ones, or under --llm-no-rows all of them. */
#pragma once

#include "agents/facts/subject.h"
#include "agents/privacy/errors.h"

struct privacy;

/* The workspace's catalog must have been loaded. */
struct privacy *privacy_open(struct arena *arena, struct workspace *workspace);

/* Whether anything at all is to be withheld. */
bool privacy_applies(const struct privacy *privacy);

/* Masks, in place and at any depth, the samples and findings of a value that is about the model. */
void privacy_mask_about(struct privacy *privacy, struct subject *subject, cJSON *value);
/* The same for one finding, which has its "check". */
void privacy_mask_finding(struct privacy *privacy, struct subject *subject, cJSON *finding);
/* The same for a trace of the rows that meet `where`, which may be NULL. */
void privacy_mask_trace(struct privacy *privacy, struct subject *subject, const char *where,
                        cJSON *trace);
/* Masks the samples in the result of the query `text`, whoever wrote it. */
void privacy_mask_query(struct privacy *privacy, struct arena *arena, const char *text,
                        cJSON *result);
/* A finding's message, about any model, without the values that it quotes. */
const char *privacy_mask_message(struct privacy *privacy, struct arena *arena, const char *message);
/* An error of dbt or the warehouse, without any value that it may quote. With a NULL node, it may
 * be about any table. */
const char *privacy_mask_error(struct privacy *privacy, struct arena *arena,
                               const struct dbt_node *node, const char *message);

/* NULL stays, since that a value is missing is what many findings are about. */
void sample_mask_column(cJSON *sample, size_t column);
