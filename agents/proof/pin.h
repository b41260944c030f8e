/* A pin: a verified model's result, and what it was made from, kept in verified/<model>.pin.json.
 * docs/proving.md gives the format. */
#pragma once

#include "agents/facts/subject.h"

/* A pin with no digested column is still written as version 1. */
#define PIN_VERSION 2
#define PIN_LIMIT_BYTES ((size_t)16 << 20)

/* The model's pin; NULL in `pin`, without a failure, when it has none. */
int pin_read(const cJSON **pin, struct error *err, struct arena *arena, const char *project_dir,
             const struct dbt_node *model);
/* With a line for each column and row, so that a diff of the file shows what moved. */
const char *pin_print(struct arena *arena, const cJSON *pin);
/* The role "pinner": emits a pin for each model, sliced by its brief's "where". It digests the
 * personal columns, and those of the brief's "digested". */
int pinner_run(struct error *err, struct workspace *workspace);

/* The rest is for the files of this folder. */

/* The model's columns, without those that differ from run to run or that its meta leaves out. */
int pin_columns(columns *list, struct error *err, struct subject *subject);
/* Those among them whose values are personal. */
strings pin_personal_columns(struct subject *subject, const columns *list);
/* The rows that the pin's "where" chooses. */
struct point pin_slice(struct subject *subject, const cJSON *pin);
/* The same with a salted digest for each value of the pin's "digested" columns, so that those never
 * leave the warehouse. In `list` they become text. */
struct point pin_source(struct subject *subject, const cJSON *pin, columns *list);

/* {"row_count", "all_columns", "digests": {column: text}}: one scan of the point. */
cJSON *pin_digests(struct error *err, struct subject *subject, const columns *list,
                   struct point point);
/* `same_rows`: the two "all_columns" are equal, so that floats had the same weights. */
bool pin_digests_agree(const char *pinned, const char *now, bool same_rows);

/* Digests of the model's SQL, its macros and everything upstream. */
cJSON *pin_origin(struct arena *arena, const struct dbt_node *model);
/* What differs between two origins, in words; NULL when nothing does. */
const char *pin_origin_change(struct arena *arena, const cJSON *pinned, const cJSON *now,
                              bool same_target);
