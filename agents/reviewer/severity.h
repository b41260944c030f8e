#pragma once

#include "lib/base/text.h"

enum severity { SEVERITY_NONE, SEVERITY_LOW, SEVERITY_MEDIUM, SEVERITY_HIGH, SEVERITY_COUNT };

static inline const char *severity_name(enum severity severity)
{
    static const char *const names[] = {"none", "low", "medium", "high"};
    return names[severity];
}

/* SEVERITY_COUNT, which is above them all, for any other text. */
static inline enum severity severity_named(const char *name)
{
    enum severity severity = SEVERITY_NONE;
    while (severity < SEVERITY_COUNT && !text_equal_nocase(name, severity_name(severity)))
        severity++;
    return severity;
}
