/* Whether a model's verdicts depend on nothing but the project's files and the tables in its
 * database: not on the clock, on chance, or on a file or database elsewhere. */
#pragma once

#include "agents/facts/subject.h"

bool subject_is_sealed(struct subject *subject);
