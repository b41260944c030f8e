/* What each check finds, from reference/CHECK.yml and from the checks' own tables.
 * docs/contributing.md has the files' format. */
#pragma once

#include "agents/findings/check.h"

struct kind_row {
    const char *id;
    enum status status;
    bool is_proven, fails_anywhere;
};

/* Every `struct kind` of the program, listed by the build. Ends with a NULL id. */
extern const struct kind_row kind_rows[];

struct kind_entry {
    const char *id, *finds;
    const char *verdicts;       /* such as "FAIL*, WARN" */
    const char *repair, *grade; /* NULL if no rule repairs it */
    const cJSON *example;       /* a case, as in tests/e2e/cases; or NULL */
    const cJSON *written;       /* its part of the file */
};

struct check_entry {
    const struct check *check;
    const char *about; /* its method and limits; or NULL */
    VEC(struct kind_entry *) kinds;
};
typedef VEC(struct check_entry *) check_entries;

/* Every check, in the order of the report. One that has no file has no kinds. */
int reference_load(check_entries *all, struct error *err, struct arena *arena);
