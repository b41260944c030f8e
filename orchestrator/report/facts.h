/* What the formats say alike, as labelled lines that each lays out in its own way. */
#pragma once

#include "orchestrator/report/view.h"

enum fact_form {
    FACT_PROSE,
    FACT_NOTE,
    FACT_CAUTION,
    FACT_FAILURE,
    FACT_COMMAND, /* to be copied */
    FACT_DIFF,    /* has no label */
};

struct fact {
    enum fact_form form;
    const char *label, *text; /* the text is never empty, and is not escaped */
};
typedef VEC(struct fact) facts;

/* What a reader must know before trusting a project's verdicts. */
facts facts_of_notices(const struct view *view);
/* What was waived, built and spent. */
facts facts_of_work(const struct view *view);
/* What is left for a person. */
facts facts_of_ending(const struct view *view);

/* What follows a finding's evidence: who reads it, the change and the hint. */
facts facts_of_advice(struct arena *arena, const cJSON *finding);
/* Of each of the finding's suggestions, best first. */
facts facts_of_suggestions(struct arena *arena, const cJSON *finding);
/* The same for the user's own terminal, where a command may repeat all that they typed. */
facts facts_of_own_suggestions(struct arena *arena, const cJSON *finding);
/* Of an entry of "fixes", "taken_back" or "withheld"; its finding is not among them. */
facts facts_of_fix(struct arena *arena, const cJSON *fix);
/* Of a finding of `review`, but for its message. `in_full` cuts no list short, and adds the tests.
 */
facts facts_of_review_finding(struct arena *arena, const cJSON *finding, bool in_full);
