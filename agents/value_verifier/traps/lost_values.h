/* The parts of trap.lost-values. */
#pragma once

#include "agents/facts/look.h"
#include "agents/facts/row_values.h"
#include "agents/findings/kind.h"

/* lost_operands.c */
void check_null_operands(struct subject *subject, struct query *query);
/* lost_blank.c */
void check_blanks(struct subject *subject, struct expr *step);
void check_blank_as_value(struct subject *subject, struct expr *test);
/* lost_side.c */
void check_emptied_sides(struct subject *subject, struct query *query);
/* lost_slot.c */
void check_value_slots(struct subject *subject);
/* lost_since.c */
void check_gone_empty(struct subject *subject);
/* lost_column.c */
void check_dead_columns(struct subject *subject);
/* lost_band.c. Whether it has made a finding. */
bool check_band_gaps(struct subject *subject, struct expr *choice);
/* lost_text.c */
void check_cut_text(struct subject *subject, struct expr *step);
void check_whole_match(struct subject *subject, struct expr *call);
/* lost_period.c */
void check_time_parts(struct subject *subject, struct expr *step);
