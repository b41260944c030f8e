/* Judgements kept under .dbt-workflow/llm/judgements/. A slot, such as one worker's view of one
 * model, holds only its latest judgement, so the cache never outgrows the project. */
#pragma once

#include "lib/base/json.h"

#define JUDGEMENT_CACHE_VERSION 1

struct cache_key {
    const char *project_dir, *slot;
    const char *inputs; /* all that the judgement depends on */
};

/* NULL when there is none for these inputs. A damaged entry is none. */
const cJSON *judgement_cache_get(struct arena *arena, const struct cache_key *key);
int judgement_cache_put(struct error *err, struct arena *arena, const struct cache_key *key,
                        const cJSON *judgement);
