#pragma once

#include "orchestrator/report/pen.h"

/* The project's "library", two lines for each model. Writes nothing if it has none. */
void library_write_text(struct pen pen, const cJSON *project);
