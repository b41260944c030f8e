/* The LLM's part in a review: it says whether each finding matters, and may add findings of its own
 * on nodes whose structure changed. It sees code and counts, never a row, and lowers nothing. */
#pragma once

#include "agents/facts/workspace.h"
#include "agents/reviewer/policy.h"

/* `data` is the result of --data, or NULL. A change with no structure in it costs no call. */
int review_judge(struct error *err, struct review *review, struct workspace *workspace,
                 const policies *cited, const cJSON *data);
