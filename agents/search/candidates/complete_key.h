#pragma once

#include "agents/facts/join_links.h"
#include "agents/findings/remedy.h"

/* Adds the link to the join. It has no patches where that cannot be written. */
struct remedy remedy_of_link(struct subject *subject, struct source *join, const struct link *link);
