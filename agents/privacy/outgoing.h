/* Takes personal values out of all that a worker hands to the supervisor, so that no report, spec
 * or state file can hold one. A check need do nothing for it, if a value from the data travels only
 * in a "sample", as the "before" or "after" of a "column", in quotes in a text that names its
 * column, or in an error. */
#pragma once

#include "agents/facts/workspace.h"

struct outgoing *outgoing_open(struct workspace *workspace);
/* Traced on first use. NULL when the project marks nothing, or there is no warehouse. */
struct taint *outgoing_taint(struct outgoing *outgoing);
/* A copy in `arena`, or `value` itself when the project marks nothing. */
const cJSON *outgoing_masked(struct outgoing *outgoing, struct arena *arena, const cJSON *value);
/* The same for why the worker failed. */
void outgoing_mask_failure(struct error *err, const struct outgoing *outgoing);
