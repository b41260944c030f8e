/* Policies: the team's written rules, of which a review cites the few that bear on the change.
 * Ours are prompts/policies/NAME.yml. A project adds or replaces them in review_policies/. */
#pragma once

#include "agents/reviewer/verdict.h"

#define POLICY_FOLDER "review_policies"
enum { POLICIES_CITED = 3 };

/* Every part that is given must hold. `rules`, `models` and `paths` are globs. */
struct policy_condition {
    strings rules, models, paths, tags;
    strings traits; /* `when`: the verdict must have them all */
    enum severity at_least;
};

struct policy {
    const char *id, *title, *guidance;
    VEC(struct policy_condition) conditions; /* any one is enough */
    enum severity severity;                  /* the least that a verdict under it gets */
    bool is_own;                             /* the project's */
};
typedef VEC(struct policy *) policies;

int policies_load(policies *list, struct error *err, struct arena *arena, const char *project_dir);
/* Raises each verdict to the severity that its policies ask. A verdict of none stays none. */
void policies_enforce(struct review *review, const policies *list);
/* At most POLICIES_CITED: those of the worst verdicts, and among them the most particular. */
policies policies_retrieve(struct review *review, const policies *list);
