/* A finding's evidence as text, for the terminal and for the formats that quote it. */
#pragma once

#include "orchestrator/report/facts.h"
#include "orchestrator/report/pen.h"

/* All but the message: the underlined SQL, numbers, sample, step, query, CHANGE and hint. */
void evidence_write(struct pen pen, const cJSON *finding);
/* Only the underlined SQL and the numbers. */
void evidence_write_short(struct pen pen, const cJSON *finding);
/* evidence_write, with no colour or indent. */
const char *evidence_text(struct arena *arena, const cJSON *finding);
/* Each on its line, with diffs indented. */
void evidence_write_facts(struct pen pen, facts list);
/* The steps of a trace, each with its rows. */
void evidence_write_steps(struct pen pen, const cJSON *steps);
