/* The builds of a run. See orchestrator/plan/plan.h for what may be built. */
#pragma once

#include "orchestrator/loop/repair.h"
#include "orchestrator/plan/plan.h"

/* plan_make, with what the run knows of each model. */
int run_plan(struct plan *plan, struct error *err, struct arena *arena, struct run *run,
             enum plan_purpose purpose, const plan_wishes *wishes);
/* Why the tables must not be built from the revision's `after`, or NULL. */
const char *run_repair_objection(struct run *run, const struct revision *revision);
/* Plans the build of the revised models and of the tables below them, and adopts that plan. Ask
 * before the files are edited. */
int run_plan_repairs(strings *ids, struct error *err, struct run *run, const revisions *list);
/* Gives the ids of the plan's builds, and marks what it leaves stale. A run without a journal
 * reports them as what it would build. */
int run_adopt_plan(strings *ids, struct error *err, struct run *run, const struct plan *plan);
/* Lists it under "not_built", until it is built. */
void run_report_refusal(struct run *run, struct plan_refusal refusal);
/* One dbt call, then an inspection of what it built and of what reads that. */
int run_rebuild(struct error *err, struct run *run, const strings *ids);
