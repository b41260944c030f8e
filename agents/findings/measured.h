/* A finding that rests on one reading. */
#pragma once

#include "agents/findings/kind.h"

/* The reading's first measure is what is at stake, and its second how much there is in all. */
static inline void finding_measured(struct subject *subject, cJSON *finding, struct reading reading,
                                    struct suspect suspect)
{
    finding_show(subject, finding, reading);
    finding_weight(finding, reading_int(reading, 0), reading_int(reading, 1));
    if (!suspect.query && suspect.expr)
        suspect.query = suspect.expr->query;
    if (suspect.query)
        finding_suspect(subject, finding, suspect);
}

/* The same for a finding at `suspect.expr`, whose text is the message's first argument. */
static inline void finding_at_suspect(struct subject *subject, const struct kind *kind,
                                      struct reading reading, struct suspect suspect,
                                      const char *argument)
{
    struct span span = suspect.expr->span;
    finding_measured(subject,
                     FINDING(subject, kind, subject_fingerprint(subject, span), span,
                             subject_excerpt(subject, span), argument),
                     reading, suspect);
}

/* A suspect with one other way to write it. */
static inline struct suspect suspect_rewritten(struct arena *arena, struct expr *expr,
                                               const char *summary, patches changes)
{
    struct suspect suspect = {expr->query, .expr = expr};
    vec_push(arena, &suspect.rewrites, (struct rewrite){summary, changes});
    return suspect;
}
