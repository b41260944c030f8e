/* The checks, run on a model as an edit would leave it. Nothing is built: each probe reads the
 * edited query. */
#pragma once

#include "agents/findings/check.h"

struct trial;

/* `changes` are to the compiled SQL; NULL gives the model as it is. Kept with the subject. */
struct trial *trial_of(struct subject *subject, const patches *changes);
/* How many WARNs, FAILs and SKIPs of this kind a check gives; -1 when unknown, or when the edited
 * SQL is refused. */
int trial_count(struct trial *trial, const struct check *check, const char *kind);
/* Whether any check gives more of some kind than it does in `before`. */
enum answer trial_adds_findings(struct trial *trial, struct trial *before);
