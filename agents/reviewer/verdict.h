/* What a rule says of one node. The rule gives the severity of the change itself; its reach can
 * only raise that. */
#pragma once

#include "agents/reviewer/reach.h"
#include "agents/reviewer/rule_id.h"
#include "agents/reviewer/severity.h"

struct verdict {
    enum rule_id rule;
    enum severity severity;
    const char *message, *hint;
    strings columns;
    struct damage damage;
    struct reach reach; /* a rule may give it in place of `damage` */
    bool by_llm;

    /* Set by verdict_give. */
    struct pair *pair;
    const char *raised_by;  /* why the severity is above the rule's own */
    const char *lowered_by; /* why it is below that; see data_severity.c */
    strings traits;         /* what a policy's `when` may ask for */
    strings macros;         /* the changed macros behind it */
    const char *judgement;  /* the LLM's words */
    bool matters;           /* in the LLM's view */
};

/* Walks the damage, settles the severity, and adds the verdict to the review. */
void verdict_give(struct review *review, struct pair *pair, struct verdict given);
/* Those of one severity stay in the order in which they were given. */
verdicts verdicts_worst_first(const struct review *review);
/* "a, b and 3 more" */
const char *names_in_brief(struct arena *arena, const strings *names);
/* "column a" or "columns a and b" */
const char *columns_in_brief(struct arena *arena, const strings *names);
