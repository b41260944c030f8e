/* What most candidates do with their patches. */
#pragma once

#include "agents/facts/operands.h"
#include "agents/search/candidate.h"

static inline void remedies_add(remedies *found, struct subject *subject, const struct query *query,
                                const char *summary, patches list)
{
    vec_each (patch, &list)
        if (!patch.text)
            return; /* the dialect cannot say it */
    vec_push(subject->arena, found,
             (struct remedy){.summary = summary, .patches = list, .query = query});
}
