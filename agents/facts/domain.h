/* What a line of business takes for granted, read from a YAML file as in docs/first-run.md. */
#pragma once

#include "lib/base/json.h"

struct domain {
    const char *name, *guidance;
    strings status_columns;  /* last words of a column's name */
    strings excluded;        /* one spelling of each status to leave out */
    strings spellings;       /* all of them, in lower case */
    strings near_misses;     /* parts of a status that may mean the same */
    strings metrics;         /* words of a column's name */
    strings inclusive_words; /* words that say a metric means to keep those statuses */
    strings entities;        /* what has such a status: words of a table's name */
    strings may_be_negative;
};

/* The YAML of a built-in domain (`ecommerce`, `domain-ecommerce`, `plugin:domain-ecommerce`) or of
 * a file, checked. */
const char *domain_load(struct error *err, struct arena *arena, const char *name_or_file);
struct domain *domain_parse(struct error *err, struct arena *arena, const char *label,
                            const char *text);
