/* The repair of structure.4: an order for a window that has none. */
#pragma once

#include "agents/facts/subject.h"

/* `old` is the same window at the base, if it had an order there: that order, not any key, says
 * which row comes first. */
void offer_window_order(struct subject *subject, cJSON *finding, struct expr *window,
                        const struct expr *old);
