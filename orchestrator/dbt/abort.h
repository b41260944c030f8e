/* Reads the message with which dbt gave up. Private to this folder. */
#pragma once

#include "lib/dbt/project.h"

#define SEE_LOG "dbt's log is " DBT_STATE_FOLDER "/logs/dbt.log."

/* The root project's SQL model that it blames, from the project's folder; or NULL. */
const char *dbt_blamed_file(struct arena *arena, const struct dbt_project *project,
                            const char *message);
/* Turns it into an error. */
int dbt_gave_up(struct error *err, const char *message);
