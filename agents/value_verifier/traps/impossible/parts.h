/* The parts of trap.impossible-value. Each adds its findings to the subject. */
#pragma once

#include "agents/facts/operands.h"
#include "agents/findings/measured.h"

void find_bad_divisions(struct subject *subject);
void find_parts_above_whole(struct subject *subject);
void find_ends_before_start(struct subject *subject);
void find_numbers_ordered_as_text(struct subject *subject);
void find_broken_caps(struct subject *subject);
