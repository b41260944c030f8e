/* The parts of trap.idle-step. */
#pragma once

#include "agents/facts/look.h"
#include "agents/facts/row_values.h"
#include "agents/findings/kind.h"

/* idle_literal.c */
void check_literals(struct subject *subject);
/* idle_pattern.c */
void check_patterns(struct subject *subject);
/* idle_arm.c */
void check_case_arms(struct subject *subject, struct expr *choice);
void check_union_arms(struct subject *subject, struct query *query);
/* idle_null_test.c */
void check_late_null_tests(struct subject *subject);
/* idle_group.c */
void check_idle_groups(struct subject *subject, struct query *query);
/* idle_count.c */
void check_lone_rows(struct subject *subject);
/* idle_spelling.c */
void check_stray_spellings(struct subject *subject);
/* dead_step.c */
void check_dead_steps(struct subject *subject);
/* bypassed_step.c */
void check_bypassed_steps(struct subject *subject);
/* renamed_value.c. `literals` are all that the model compares the operand with. */
void check_renamed_values(struct subject *subject, struct expr *operand, const exprs *literals);
/* idle_result.c. It is for a model in which the other parts have found no cause. */
void check_constant_results(struct subject *subject);
