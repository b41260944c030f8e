/* A window's parts, as they are written. */
#pragma once

#include "agents/facts/subject.h"

/* LAG or LEAD. */
bool window_is_shift(const struct expr *window);
/* Whether it has an order, no frame of its own, and does not ignore NULLs. */
bool window_has_default_frame(const struct expr *window);
/* N, for the frame ROWS BETWEEN N PRECEDING AND CURRENT ROW; else 0. */
long window_rows_back(const struct expr *window);
/* Whether it is of the same query, with the same partition and order. */
bool windows_alike(struct arena *arena, const struct expr *one, const struct expr *other);
/* Those that are, with one for each place where an order is written, as a named window's is once.
 */
exprs windows_written_like(struct arena *arena, struct expr *window);
/* `call` over the window's partition and order, and `frame` unless that is NULL. */
const char *window_respelled(const struct speller *speller, const struct expr *window,
                             const char *call, const char *frame);
/* The same with a RANGE frame that counts in this period; NULL if the dialect has none. */
const char *window_by_periods(const struct speller *speller, const struct expr *window,
                              const char *call, const char *frame, const char *period);
/* What follows its order, within the brackets: its frame, or the empty place for one. */
struct span window_frame_span(const struct expr *window);
