/* A batch's progress on stderr: a line for each project that ends and, on a terminal, a last line
 * that is kept up to date. */
#pragma once

#include "lib/base/json.h"

struct meter {
    size_t total, done, repaired, troubled;
    uint64_t first_done_ms;
    bool live; /* stderr is a terminal */
};

struct meter meter_new(size_t total, bool quiet);
void meter_draw(struct meter *meter, const char *running);
void meter_project_ended(struct meter *meter, const cJSON *project);
