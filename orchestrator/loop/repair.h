/* The repairs of one round, from choosing them to keeping them or taking them back. */
#pragma once

#include "lib/sql/patch.h"
#include "orchestrator/loop/run.h"

struct repair {
    const char *check;
    const cJSON *finding; /* the FAIL that it answers */
    const cJSON *plan;    /* as agents/findings/remedy.h describes */
    patches edits;        /* checked against the file */
};

/* All that one round does to one model's file. */
struct revision {
    struct record *record;
    const char *name, *file, *before, *after;
    const char *compiled_before;
    VEC(struct repair) repairs;
    int64_t rows_before;
    const char *fault; /* why it is taken back; NULL while it stands */
};
typedef VEC(struct revision *) revisions;

/* choose.c. For each model, rule repairs if there is any, else the LLM's. A model waits while an
 * ancestor is being repaired, since its fault may be that ancestor's. */
int repairs_choose(revisions *chosen, struct error *err, struct run *run);
/* Equal for the same fault in the same model from round to round. */
const char *finding_identity(struct arena *arena, const struct record *record, const char *check,
                             const cJSON *finding);

/* judgement.c. The LLM's repair of the model's FAILs, if it has one that passes the guards. */
bool repair_ask_llm(struct repair *repair, struct run *run, const struct record *record,
                    const struct dbt_node *node);

/* fixes.c. Lists the revision's repairs under "fixes", "taken_back" or "withheld". */
void revision_report(struct run *run, const struct revision *revision, const char *list,
                     const char *reason);

/* apply.c */

/* The spec with the changes of the revisions that stand. */
const char *revisions_spec(struct error *err, struct run *run, const char *spec,
                           const revisions *list);
/* Spec first, then the SQL, dbt and the workers; a repair that does harm or no good is taken back.
 */
int revisions_apply(struct error *err, struct run *run, const revisions *list);
/* Replaces the spec's text through the journal. NULL is no file. */
int spec_write(struct error *err, struct run *run, const char *before, const char *after);

/* assess.c. Sets `fault` on each revision that failed. `before` has each record's earlier results.
 */
void revisions_assess(struct run *run, const revisions *list, const struct map *before);
