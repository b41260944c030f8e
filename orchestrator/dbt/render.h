/* dbt's own Jinja, for the forms that lib/dbt/jinja.c does not know. */
#pragma once

#include "lib/dbt/jinja.h"

/* Starts dbt's Python at the first such form. Freeing the arena ends it. `command` is
 * --dbt-command, or NULL. */
const struct jinja_renderer *dbt_renderer(struct arena *arena, const char *project_dir,
                                          const char *command);
