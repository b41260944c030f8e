/* The Jinja that people put in profiles.yml and dbt_project.yml: expressions, env_var, var, common
 * filters and string methods, `if` and `set`. Models are rendered by dbt, never by this. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/map.h"

struct jinja_scope {
    const cJSON *vars;
    const struct map *dotenv; /* variables that stand in for unset ones; may be NULL */
};

/* As in dbt, a template that is one expression keeps that expression's type, and any other gives a
 * string. The arena owns the result. Errors never quote a value, which may be a secret. */
const cJSON *jinja_render(struct error *err, struct arena *arena, const struct jinja_scope *scope,
                          const char *template);
