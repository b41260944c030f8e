/* Everything that was sent to the LLM and all it answered, one JSON line to a request, in a file
 * for each run under .dbt-workflow/llm/transcripts/. */
#pragma once

#include "lib/llm/client.h"

#define TRANSCRIPT_VERSION 1

struct transcript;

/* Removes the oldest transcripts. Closed with the arena. */
struct transcript *transcript_open(struct error *err, struct arena *arena, const char *project_dir);
/* From the project's folder. */
const char *transcript_path(const struct transcript *transcript);
int transcript_add(struct error *err, struct transcript *transcript,
                   const struct llm_client *client, const cJSON *request,
                   const struct llm_outcome *outcome);
