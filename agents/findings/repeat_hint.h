/* What a finding about repeated rows says of their cause. */
#pragma once

#include "agents/facts/repeat_cause.h"
#include "agents/findings/kind.h"

/* Gives the finding the hint that fits the cause, and the search its suspect: the join's `side` or,
 * where there is none, the `query` and the `names` that repeat in it. */
void finding_blame(struct subject *subject, cJSON *finding, const struct repeat_cause *cause,
                   struct suspect suspect);
/* The cause again, for a candidate. */
struct repeat_cause repeat_cause_of(struct subject *subject, const struct suspect *suspect);
/* "the join to stg_payments"; NULL for an unknown one. */
const char *repeat_step_name(struct subject *subject, const struct repeat_cause *cause);
/* The same as repeat_cause_of, but unknown where a join lacks part of its key. Any other edit would
 * then hide the repeats, and leave the wrong rows matched. */
struct repeat_cause repeat_cause_to_mend(struct subject *subject, const struct suspect *suspect);

/* The kinds of finding that finding_blame is used on. */
#define REPEAT_KINDS "grain inflated-sum near-lookup near-key ungrouped-pivot"
