/* The parts of trap.misnamed. Each is given a select item that has a name and can be measured. */
#pragma once

#include "agents/facts/evaluation.h"
#include "agents/facts/naming.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"

void check_named_extreme(struct subject *subject, struct expr *item);
void check_named_unit(struct subject *subject, struct expr *item);
void check_named_span(struct subject *subject, struct expr *item);
void check_named_age(struct subject *subject, struct expr *item);

/* check.c. Reports the item if the rewrite, which makes it what its name says, changes it. `given`
 * is what it is now, in a few words. */
void claim_report(struct subject *subject, const struct kind *kind, struct expr *item,
                  const char *given, struct rewrite rewrite);
