/* The parts of structure.3. All but the grain need `subject->sql`. */
#pragma once

#include "agents/findings/kind.h"

void check_grain(struct subject *subject, int64_t rows);
/* Whether it has a finding to make. */
enum answer grain_is_broken(struct subject *subject);
/* With delete+insert, a unique_key may name a partition to replace, which has many rows. */
bool key_names_a_partition(struct subject *subject, const struct dbt_key *key);
void check_fan_out(struct subject *subject, struct source *join);
void check_lost_rows(struct subject *subject, int64_t rows);

/* edited_join.c. Whether the edit changed this side of a join, or the condition, and made it give
 * several rows for one. */
enum answer side_multiplies_since_edit(struct subject *subject, struct source *side);
/* Adds to the finding that says so what the base had. */
void finding_compare_join(struct subject *subject, cJSON *finding, struct source *side);
void check_lost_matches(struct subject *subject, struct source *join);

/* Finds out why these columns hold nothing but NULL. */
void check_null_columns(struct subject *subject, const strings *names);
