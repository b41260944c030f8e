/* What a check found, as the JSON that reports are rendered from. Besides the fields of
 * docs/reports.md, a finding has these for the loop:
 *   "about"    with its kind, what tells it from the check's other findings from round to round
 *   "symptom"  true if it is about the rows that came out, so that any edit could have caused it
 *   "repair"   see remedy.h */
#pragma once

#include "agents/facts/subject.h"

/* From best to worst. */
enum status { STATUS_NA, STATUS_PASS, STATUS_INFO, STATUS_WARN, STATUS_SKIP, STATUS_FAIL };

enum { SAMPLE_ROWS = 5 };

const char *status_name(enum status status);
/* The "status" of a finding or a result. An unknown one is SKIP. */
enum status status_of(const cJSON *object);
/* The worst of the findings, with INFO counted as PASS. With none it is PASS. */
enum status findings_status(const cJSON *findings);

bool findings_have(const cJSON *findings, enum status status);

/* Adds to the findings of the running check. */
cJSON *finding_add(struct subject *subject, enum status status, const char *kind, const char *about,
                   const char *format, ...) PRINTF_LIKE(5);
/* A finding in any list. */
cJSON *findings_put(cJSON *findings, enum status status, const char *kind, const char *message);
/* Appends {"model", "check", "status", "findings"} to `results`, and takes over `findings`. */
void results_put(cJSON *results, const char *model, const char *check, cJSON *findings);
void finding_number(cJSON *finding, const char *name, int64_t value);
void finding_hint(cJSON *finding, const char *hint);
/* The query that reproduces it, and the rows that this gave; either may be NULL. */
void finding_evidence(cJSON *finding, const char *sql, const struct rows *sample);
void finding_is_symptom(cJSON *finding);
/* Points at this compiled SQL in the model's file, if it can be traced there. */
void finding_locate(struct subject *subject, cJSON *finding, struct span compiled);
/* The same for a span of `subject->source`. */
void finding_locate_in_source(struct subject *subject, cJSON *finding, struct span span);
/* The INFO for SQL that looks like a fault and cannot be run alone, as in a correlated subquery. */
void finding_unmeasured(struct subject *subject, const char *what, struct span compiled);
/* The FAIL of check `build`. Its "detail" keeps dbt's message whole. */
cJSON *finding_build_error(cJSON *findings, struct arena *arena, const char *dbt_message);
/* For a base that cannot be read. Mending a model that did not compile is an ordinary edit, and
 * gets `status`; a base that dbt could not compile at all is a SKIP. */
void report_no_base(struct subject *subject, enum status status, const struct error *failure);
