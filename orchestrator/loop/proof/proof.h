/* The supervisor's share of proving a result: the project's tests, blame, and the library. */
#pragma once

#include "agents/findings/check.h"
#include "orchestrator/loop/run.h"

/* Adds a record for each seed, source, snapshot or package model whose data tests belong to the
 * run, and notes the files in verified/ that nothing would check. */
int proof_select(struct error *err, struct run *run);

/* Describes the check; dbt runs it, and no worker. */
extern const struct check check_unit_tests;
/* Adds that check's result to each of these freshly inspected models. It may run dbt, and then
 * loads the manifest again. */
int unit_tests_run(struct error *err, struct run *run, const records *models);

/* Marks each finding of these models that one upstream explains with "blamed_on" and "no_repair".
 * A WARN becomes a note. */
int blame_upstream(struct error *err, struct run *run, const records *models);

/* The verdicts of earlier runs. */
struct library;

/* The session must be connected, so that no writer has the database. NULL when nothing can be
 * proved unchanged; the other functions accept that. */
struct library *library_open(struct arena *arena, struct run *run);
/* Fills the records whose verdicts still hold, and gives the rest. */
records library_recall(struct library *library, struct run *run, const records *models);
/* Keeps the verdicts of those among `models` that are sealed and have no FAIL or SKIP. */
void library_store(struct library *library, struct run *run, const records *models);
/* Puts the verified models under "library" in the result, if --library asks, and counts the
 * reused. */
void library_list(struct run *run);
