/* The repairs of one round, from choosing them to keeping them or taking them back. */
#pragma once

#include "orchestrator/loop/run.h"

/* All that one round does to one model's file. */
struct revision {
    struct record *record;
    const char *name, *file, *before, *after;
    const char *compiled_before;
    VEC(struct repair *) repairs;
    finding_list
        reserved; /* FAILs that wait for the user's consent, which the LLM must leave alone */
    int64_t rows_before;
    const char *fault; /* why it is taken back; NULL while it stands */
};
typedef VEC(struct revision *) revisions;

/* consent.c: which repairs may be made. */

/* The finding's best repair that is proven, accepted or backed, and not ruled out; or NULL. It may
 * ask the LLM. */
struct repair *repair_allowed(struct run *run, struct record *record,
                              const struct finding *finding);
/* Whether it is a suggestion that this run has not tried, and will not. */
bool repair_awaits_consent(const struct run *run, const struct repair *repair);
bool finding_awaits_consent(const struct run *run, const struct finding *finding);
/* It is not tried again, nor shown as a suggestion. */
void repair_rule_out(struct run *run, const struct repair *repair);
/* Notes each finding's id in --accept that led to no repair. */
void consent_note_unused(struct run *run);

/* choose.c */

/* For each model, rule repairs if any is allowed, else the LLM's. A model waits while an ancestor
 * is being repaired, since its fault may be that ancestor's. */
revisions repairs_choose(struct run *run);
/* One without repairs. NULL, with a note, when the model's file is not ours to edit. */
struct revision *revision_open(struct run *run, struct record *record);

/* judgement.c. The LLM's own edit for the model's FAILs, if it passes the guards or is accepted.
 * `reserved` gets the FAILs that it must leave alone. */
struct repair *repair_ask_llm(finding_list *reserved, struct run *run, struct record *record);

/* fixes.c */

/* Lists the revision's repairs under "fixes", "taken_back" or "withheld". */
void revision_report(struct run *run, const struct revision *revision, const char *list,
                     const char *reason);
/* Adds "suggestions" to `written`, the finding in the report, if it has any. */
void suggestions_report(cJSON *written, struct run *run, struct record *record,
                        const struct finding *finding);

/* apply.c */

/* The spec with the changes of the revisions that stand. */
const char *revisions_spec(struct error *err, struct run *run, const char *spec,
                           const revisions *list);
/* Spec first, then the SQL, dbt and the workers; a repair that does harm or no good is taken back.
 */
int revisions_apply(struct error *err, struct run *run, const revisions *list);
/* Replaces the spec's text through the journal. NULL is no file. */
int spec_write(struct error *err, struct run *run, const char *before, const char *after);

/* assess.c. Sets `fault` on each revision that failed. `before` has each record as it was. */
void revisions_assess(struct run *run, const revisions *list, const struct map *before);
