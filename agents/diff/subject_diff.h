/* Comparisons of the model that a check is looking at. */
#pragma once

#include "agents/diff/diff.h"
#include "agents/facts/subject.h"

struct version {
    struct point rows;
    const columns *columns;
    const struct sql *sql;
};

/* Matches the columns by name, and leaves out those that differ from run to run. It has no key. */
struct diff diff_of_versions(struct subject *subject, struct version before, struct version after);
/* What a modified model's edit did: the base's SQL against the model, both over today's inputs. It
 * has an "error" if either does not run. NULL when unknown. The subject's `sql` and `base_sql` must
 * be set. */
cJSON *diff_of_edit(struct subject *subject);
