/* Who wrote a stretch of a model's compiled SQL. */
#pragma once

#include "agents/facts/subject.h"

/* Whether a macro of a package, or of dbt, wrote it, so that the model's author cannot mend it.
 * What the author passes to such a macro is the author's. */
bool comes_from_package(struct subject *subject, struct span compiled);
