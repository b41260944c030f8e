/* A project's .env file, which dbt reads from version 1.12 on. */
#pragma once

#include "lib/base/map.h"

/* Linux passes no longer variable to a program, and `${A}${A}` can double one again and again. */
enum { DOTENV_VALUE_LIMIT = 128 * 1024 };

/* Names to values. Lines that are not NAME=VALUE are passed over. */
struct map dotenv_parse(struct arena *arena, const char *text);
/* The variables that dbt takes from the nearest .env at or above `project_dir`, which is absolute:
 * none unless dbt 1.12 or later wrote the manifest in `target_path`, or that is NULL. */
struct map dotenv_read(struct arena *arena, const char *project_dir, const char *target_path);
