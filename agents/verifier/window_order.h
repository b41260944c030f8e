/* The repair of structure.4: an order for a window that has none. */
#pragma once

#include "agents/runtime/subject.h"

/* The same window as the base had it, if it had an order there: that order, not any key, says which
 * row comes first. */
const struct expr *window_ordered_at_base(struct subject *subject, const struct expr *window);
/* `old` is that window, or NULL. */
void offer_window_order(struct subject *subject, cJSON *finding, struct expr *window,
                        const struct expr *old);
