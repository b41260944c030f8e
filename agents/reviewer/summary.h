/* A review as the fields of a project's result. */
#pragma once

#include "agents/reviewer/policy.h"

/* Puts "severity", "findings", "graph", "policies", "files", "unmapped_files" and "notes". */
void summary_fill(cJSON *summary, struct review *review, const policies *cited);
/* The fields of one finding. */
void summary_put_finding(cJSON *finding, const struct verdict *verdict);
