/* The result object, from which alone every report is rendered. docs/reports.md lists its fields.
 */
#pragma once

#include "lib/base/json.h"

#define RESULT_SCHEMA_VERSION 1

/* From best to worst. */
enum outcome { OUTCOME_PASS, OUTCOME_INCOMPLETE, OUTCOME_FAIL, OUTCOME_ERROR };

const char *outcome_name(enum outcome outcome);

/* A result with no project yet. */
cJSON *result_new(struct arena *arena, const char *command);
/* Appends a project that has only the fields that every project has, all empty, and gives it. */
cJSON *result_add_project(cJSON *result, const char *dir);
/* Records that the project could not run, and sets its outcome. */
void result_set_error(cJSON *project, const struct error *err);
/* Sets the project's "outcome" from its "error", "results" and "judgement". */
void result_settle(cJSON *project);

/* What the project's "outcome" says. An unknown one is an error, never a pass. */
enum outcome result_project_outcome(const cJSON *project);
/* The worst among the projects. */
enum outcome result_outcome(const cJSON *result);
int result_exit_code(const cJSON *result);
