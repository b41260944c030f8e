/* The two roles that read the SQL which an LLM wrote. Neither may ask the LLM anything. */
#pragma once

#include "agents/facts/workspace.h"

/* What a guard's objection makes of a draft, mildest first. All but the last leave a suggestion. */
enum doubt {
    DOUBT_NONE,
    DOUBT_UNBACKED, /* nothing written asks for it */
    DOUBT_GUESSES,  /* it picks, filters or computes in a way that may not be meant */
    DOUBT_DESTROYS, /* it wipes out data, or work that the task asks for */
    DOUBT_FATAL,
};

/* "guard". The job is the repairer's, with its "submission" and the "unbacked" suggestions.
 * It emits one of
 *   {"repair"}     as agents/findings/remedy.h describes it
 *   {"refused"}    an entry of the report's "taken_back", and "is_unmeasured" if no other draft
 *                  would fare better. Unless the doubt is fatal there is also a "suggestion": a
 * repair with its "doubt" and, as "gravity", the enum doubt. "is_final" if it lacks only backing,
 * and nothing is written that could give it.
 *   {"compile"}    a source whose Jinja is harmless and needs dbt. Send the job again with its
 *                  "code" and, if it asks is_incremental(), "step_code"; or with dbt's
 * "compile_error". */
int guard_run(struct error *err, struct workspace *workspace);

/* "confirmer". The job's "claims" and "proven" each have, by model id, findings as the LLM
 * submitted them: the new ones, and those that have been FAILs in this run. It emits the same for
 * "proven" and, by id too, the "findings" of the check `judgement`. */
int confirmer_run(struct error *err, struct workspace *workspace);
