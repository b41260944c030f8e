/* The parts of trap.slip. Each is given a query of the model's own that can be measured. */
#pragma once

#include "agents/facts/evaluation.h"
#include "agents/facts/naming.h"
#include "agents/findings/measured.h"

void find_unfinished_copies(struct subject *subject, struct query *query);
void find_repeated_operands(struct subject *subject, struct query *query);
void find_wrong_punctuation(struct subject *subject, struct query *query);
void find_wrong_columns(struct subject *subject, struct query *query);
void find_untreated_siblings(struct subject *subject, struct query *query);
void find_shadowed_aliases(struct subject *subject, struct query *query);
void find_wrong_tables(struct subject *subject, struct query *query);
void find_copied_joins(struct subject *subject, struct query *query);
/* Of the whole model. */
void find_branches_left_out(struct subject *subject);
void find_unused_work(struct subject *subject);

/* check.c */
/* Whether the query names this field. */
bool query_names_field(const struct query *query, const struct field *field);
/* Whether this check has a finding in that stretch of SQL already. */
bool slip_is_known(struct subject *subject, struct span place);
/* Reads `field` in the place of the reference `read`. */
struct rewrite rewrite_to_field(struct subject *subject, struct expr *read,
                                const struct field *field);
