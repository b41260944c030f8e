/* The two roles that read the SQL which an LLM wrote. Neither may ask the LLM anything. */
#pragma once

#include "agents/facts/workspace.h"

/* "guard". The job is the repairer's, with its "submission" and the "unbacked" suggestions.
 * It emits one of
 *   {"repair"}     as agents/findings/remedy.h describes it
 *   {"refused"}    an entry of the report's "taken_back", and "is_unmeasured" if no other draft
 *                  would fare better
 *   {"compile"}    a source whose Jinja is harmless and needs dbt. Send the job again with its
 *                  "code", or with dbt's "compile_error". */
int guard_run(struct error *err, struct workspace *workspace);

/* "confirmer". The job's "claims" and "proven" each have, by model id, findings as the LLM
 * submitted them: the new ones, and those that have been FAILs in this run. It emits the same for
 * "proven" and, by id too, the "findings" of the check `judgement`. */
int confirmer_run(struct error *err, struct workspace *workspace);
