/* The reference of checks, for a terminal or as docs/checks.md. */
#pragma once

#include "orchestrator/explain/reference.h"

/* One line for each check. */
char *reference_list(struct arena *arena, const check_entries *all);
/* A check with all its kinds or, if `only` is not NULL, with that one. */
char *reference_text(struct arena *arena, const struct check_entry *entry,
                     const struct kind_entry *only);
char *reference_markdown(struct arena *arena, const check_entries *all);
