/* What the formats say of a repair, as labelled lines that each lays out in its own way. */
#pragma once

#include "lib/base/json.h"

enum fact_form {
    FACT_PROSE,
    FACT_CAUTION, /* prose that a reader must not miss */
    FACT_DIFF,    /* has no label */
    FACT_COMMAND, /* to be copied */
};

struct fact {
    enum fact_form form;
    const char *label, *text; /* the text is never empty */
};
typedef VEC(struct fact) facts;

/* Of an entry of "fixes", "taken_back" or "withheld"; its finding is not among them. */
facts facts_of_fix(struct arena *arena, const cJSON *fix);
/* Of each of the finding's suggestions, best first. */
facts facts_of_suggestions(struct arena *arena, const cJSON *finding);
